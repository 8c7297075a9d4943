// The English that rules are recognized by. Every pattern is for text in lower case.

/** Makes a pattern's source from alternatives that have commas between them. */
export const anyOf = (list: string): string => `(?:${list.trim().split(/,\s+/).join("|")})`;

/**
 * What a developer is told to do. What a program is told to do (show, return, render, retry) is left out on purpose, and
 * so is what a bug report says of it (crash, fail, hang).
 */
const WORK_VERBS = new Set(
  `abbreviate activate add address alter amend annotate answer apologize apologise apply ask assume avoid be begin branch break
  build bump bypass call capitalize cast catch change check cite clean comment commit communicate compile confirm consult
  copy cover create declare define delete deploy describe develop disable do document double-check downgrade drop
  duplicate edit end ensure escape explain export expose finish fix follow force force-push format generate git guess
  handle hard-code hardcode ignore implement import include indent inline install introduce invent keep kill label leave
  lint log look make mention merge migrate mock modify move mutate name open overwrite pass pin place plan prefer prefix
  preserve propose publish pull push put quote read rebase rebuild refactor reformat regenerate release rely remove
  rename reply report rerun reset respond restart reuse revert review rewrite run sanitize set sign skip sort speak spell
  squash stage start stash stick store suggest summarize summarise suppress swallow sync tag talk test throw touch treat
  typecheck update upgrade use validate verify wait work wrap write`.split(/\s+/),
);

/** A word without its ending, so that "committing" and "commits" both give "commit". The result need not be a word. */
export const stemOf = (word: string): string =>
  word.length < 3
    ? word
    : word
        .replace(/ie[sd]$/, "y")
        .replace(/(?<=..)(?:ing|ed|(?<!s)s)$/, "")
        .replace(/(?<=..)e$|(?<=(\w))\1$/, "");

/** Whether a text starts with the plain form of a verb of a developer's work, or with one that is addressed to the user. */
export const startsWithWorkVerb = (text: string): boolean =>
  WORK_VERBS.has(text.match(/^[a-z-]+(?=$|[\s,.!:;])/)?.[0] ?? "") ||
  /^(?:tell|show|give|let|warn|remind|send) me\b/.test(text);

const VERB_STEMS = new Set(Array.from(WORK_VERBS, stemOf));

/** Whether a word is any form of a verb of a developer's work. */
export const isWorkVerb = (word: string): boolean => VERB_STEMS.has(stemOf(word));

export const ALWAYS = anyOf("al+ways, alwyas, alway");
export const NEVER = anyOf(
  "never(?:,? ever)?, nevr, under no circumstances,  (?:do not|don'?t) (?:you )?ever",
);
export const DO_NOT = anyOf("do not, don'?t");

/** Words that make an instruction last. */
export const FROM_NOW_ON =
  anyOf(`f(?:ro|or)m (?:now?|here|today|this point) (?:on(?:wards?| out)?|forward), from now(?=,),
  (?:going|moving) forwards?, in (?:the )?future(?: (?:sessions|conversations|work))?, for (?:the future|future reference),
  henceforth, next time, as a (?:general )?rule, (?:(?:a|one|new|more|general|house|ground|standing) )*rule(?=:)`);

/** Words that limit an instruction to the task at hand. */
export const FOR_NOW = new RegExp(
  `\\b${anyOf(`for now, (?<!from )today, tonight, (?:this|one) (?:time|once), just once, yet, right now, (?:at|for) the moment,
    temporarily, for the (?:rest|time being), while (?:i|we), until (?!i\\b),
    (?:in|for|during|on) (?:this|that|these) (?!repo|project|code ?base|monorepo|machine)\\w+`)}\\b`,
);

/** Words that open a clause and add nothing to it. */
export const FILLER =
  anyOf(`ok(?:ay)?, oh, ah, hey, no(?=[,!]), yes, yeah, and, but, so, then, now, also, again, just, please, pls,
  plz, btw, by the way, actually, seriously, thanks, great, good, remember(?! to)(?: that| this)?, reminder, important, note,
  ps, fyi, (?:one more|one|another|last|here's the) thing, in general, keep in mind(?: that)?`);

/** Words that put an instruction to the agent without being one. */
export const ADDRESS =
  anyOf(`i(?: want| need| expect|'d like| would like|'d prefer|(?:'ve)?(?: already)? told) you to, (?:can|could|would|will) you, i(?= prefer),
  you(?: should| must| shall| need to| have to| are to)(?!n| not), (?:make|be) sure (?:to|(?:that )?you),
  (?:remember|try|${DO_NOT} forget) to, let'?s`);

/** Words that stand for something that was said or shown before. A quotation with one cannot be understood alone. */
export const POINTING = /\b(?:it|this|that|these|those|them|there|both|above|same|so|option)\b/;

/** Words that end a verb's object. */
export const AFTER_OBJECT =
  anyOf(`about, accordingly, after, again, and, any ?more, as, at, because, before, by, directly, each,
  every, first, for, from, here, if, in, inside, instead, into, like, manually, now, of, on, once, or, over, please, rather,
  since, so, then, though, to, too, under, unless, until, via, when, whenever, where, which, while, with, without, yourself`);

/** Tools and styles of which a project uses one, so that asking for one takes back another. */
export const RIVALS = [
  "npm pnpm yarn bun",
  "pip uv poetry pipenv",
  "jest vitest mocha",
  "tabs spaces",
  "english german french spanish italian portuguese dutch polish russian chinese japanese korean",
].map((list) => list.split(" "));

/** A tool or a habit of writing that a project may choose or do without, and that is not a part of the program. */
export const STYLE =
  anyOf(`${RIVALS.flat().join(", ")}, (?:code |inline )?comments, docstrings, emojis?, em[ -]dashes, semicolons,
  (?:single|double) quotes, (?:named|default) exports, (?:relative|absolute) imports, arrow functions, type hints, typescript,
  any types, var, console[. ]logs?, mocks, conventional commits, co-?author(?:ed)?(?:[ -]by)?(?: lines| trailers)?`);
const IS_STYLE = new RegExp(`^${STYLE}$`);
export const isStyle = (words: string): boolean => IS_STYLE.test(words);

/** Words that end with a path, or with something that any repository has. */
export const REPOSITORY_PART: RegExp = new RegExp(
  `(?:\\w/\\S*|\\.[a-z]{2,4}|\\b${anyOf(`lock ?files?, migrations?, generated \\w+, tests, snapshots, changelog, readme, docs, secrets,
    credentials, api keys, (?:main|master)(?: branch)?`)})$`,
);

/** Words that open a phrase which says where or when an order holds. */
export const SCOPE = anyOf(
  "in, inside, within, under, on, for, before, after, when(?:ever)?, while, if, unless, as long as, (?:every|each) time",
);

/** A quick test that every standing instruction passes, so that the prompt hook need not load the rest for other prompts. */
export const MAY_LAST: RegExp = new RegExp(
  `\\b${anyOf(`${ALWAYS}, n?eve?r, circumstances,  ${FROM_NOW_ON}, rules?, stop, quit, any ?(?:more|time), no (?:longer|more|need), every, each, whenever,
    (?:before|after|with|for|on) any, unless, without, (?:this|our) (?:repo\\w*|project|code ?base|monorepo), you (?:can|may), (?:allowed|free|ok|okay|fine) to,
    (?:need|have) to, what i, (?:is|are) (?:now )?(?:fine|ok|okay|allowed), switched, moved to, by hand`)}\\b`,
  "i",
);

/** Words that show that an order is about the agent's way of working, and not about the program. */
export const WORKFLOW: RegExp = new RegExp(
  `\\b${anyOf(`commit\\w*, push\\w*, merg\\w+, rebas\\w+, amend, git, branch\\w*, prs?, pull requests?, deploy, publish, touch, edit,
    modify, tests?, lint\\w*, format+er, prettier, typecheck, changelog, readme, docs, comments, generated, dependenc\\w+, p?npm, yarn,
    ask\\w*, me, my, you, your`)}\\b`,
);

/** "Can you run the tests?" asks for work, and not for an answer. */
export const isQuestion = (sentence: string): boolean =>
  sentence.endsWith("?") && !/\b(?:can|could|would|will) you\b/.test(sentence);
