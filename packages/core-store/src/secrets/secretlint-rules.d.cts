declare function secretlintRules(): unknown[];
export = secretlintRules;
