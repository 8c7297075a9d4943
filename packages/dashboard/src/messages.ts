// Operations word their advice for the command line, whose options a page does not have.

const OPTION = /(?:^|[\s`(])--[a-z]/;
const SENTENCE_END = /(?<=[.?!])\s+/;
const CLAUSE_START = /(?=; |, (?:or|and) )/;

/** A sentence keeps its clauses up to the first that names an option. */
function cutAtOption(sentence: string): string {
  const clauses = sentence.split(CLAUSE_START);
  const index = clauses.findIndex((it) => OPTION.test(it));
  if (index < 0) return sentence;
  return index === 0 ? "" : `${clauses.slice(0, index).join("")}.`;
}

/** Leaves out the advice that names a command-line option. Give it only hints and warnings, never a user's text. */
export const withoutOptions = (advice: string): string =>
  OPTION.test(advice) ? advice.split(SENTENCE_END).map(cutAtOption).filter(Boolean).join(" ") : advice;
