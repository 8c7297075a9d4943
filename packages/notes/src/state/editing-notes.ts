// "Never edit client.ts" is not outdated by an edit of client.ts, and neither is "after changing schema.sql, run the
// generator". Such a note says how to treat the code, and nothing of what the code does.

const EDIT = "(?:hand-)?(?:edit|touch|modif[yi]|chang|alter|overwrit|rewrit|reformat)";
/** An order starts a sentence or a clause. After a subject, as in "total() does not modify the cart", it is a fact. */
const START = String.raw`(?:^|[.,;:!(\n—–-] ?|\b(?:so|and|but|please|on|you|we|agents) )(?:(?:must|should) )?`;
const NOT = "(?:never(?: ever)?|(?:do not|don['’]?t)(?: ever)?|(?:must|should) ?n[o'’]t|avoid)";
const ABOUT_EDITING = new RegExp(
  [
    `${START}${NOT} (?:manually |directly )?${EDIT}`,
    `\\b(?:(?:must|should|may) (?:not|never)|(?:not|never) to) be (?:manually )?${EDIT}`,
    `${START}(?:after|before|when(?:ever)?|if) (?:you ${EDIT}|${EDIT}ing)`,
    `${START}(?:always )?(?:ask|run|rerun|regenerate|rebuild|bump|update)\\b[^\\n]{0,120} (?:after|before|when(?:ever)?) (?:you ${EDIT}|${EDIT}ing)`,
  ].join("|"),
  "i",
);

/** A longer note holds more than the instruction, and the rest of it can be outdated. */
const MAX_LENGTH = 400;

/** Whether a note is an instruction about editing its code. */
export const isAboutEditing = (text: string): boolean =>
  text.length <= MAX_LENGTH && ABOUT_EDITING.test(text);
