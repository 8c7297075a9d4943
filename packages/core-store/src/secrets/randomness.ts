// Tells generated text from words and identifiers, by which characters stand next to each other. Entropy cannot do
// that: at 20 characters a long identifier has as many different letters as a key has.

/** For each letter from a to z, the letters that often follow it in English words and in identifiers. */
const FOLLOWERS = (
  "bcdfgiklmnprstuvwxy aceijlorsuy acehiklmorstu adeilnorstuy abcdefgilmnopqrstvwxy adefilorstu aeghilnorsu " +
  "aeiortu abcdefglmnoprstvxz aeosu aeis adefilnopstuy abdeilmopstu acdefgiklnopstuvy abcdfgiklmnoprstuvw " +
  "aehiloprstuy u acdefgiklmnoprstuvwy acdefghiklmnoprstuwy acdefhilmnoprstuwy abcdefgilmnoprst aeio aehinors " +
  "aceipt einpst aeio"
).split(" ");

const isDigit = (character: string): boolean => character <= "9";
const isLower = (character: string): boolean => character >= "a";

/** Scores a pair of characters, roughly in bits: above 0 suggests random text, and below 0 suggests words. */
function weightOf(first: string, second: string): number {
  if (isDigit(first)) return isDigit(second) ? -0.5 : isLower(second) ? 2.5 : 1;
  if (isDigit(second) || (isLower(first) && !isLower(second))) return 2;
  const isCommon = FOLLOWERS[(first.charCodeAt(0) | 32) - 97]?.includes(second.toLowerCase());
  // Capitals are often abbreviations, so they say less either way.
  if (!isLower(second)) return isCommon ? -1 : 2;
  return isCommon ? -2 : 3;
}

function scoreOf(run: string): number {
  const isMixedCase = hasBothCases(run);
  let [score, lastLower] = [0, -1];
  for (let index = 1; index < run.length; index++) {
    if (isLower(run.charAt(index))) lastLower = index;
    // Generated text of both cases seldom goes long without a small letter, as `OpAMD64VPMOVSWB128` does.
    const isAbbreviation = isMixedCase && index - lastLower > 8;
    score += isAbbreviation ? -1.5 : weightOf(run.charAt(index - 1), run.charAt(index));
  }
  return score;
}

/** Whether a run of letters and digits is clearly made of words. A run can fail both this and `isRandom`. */
export const isMadeOfWords = (run: string): boolean => scoreOf(run) < -run.length / 2;

export const hasBothCases = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text);

/** A run with more kinds of character needs a lower score. A short run in one case is often an abbreviation. */
function minScoreFor(run: string): number {
  const [hasInnerDigit, isMixedCase] = [/\d\D/.test(run), hasBothCases(run)];
  if (hasInnerDigit && (isMixedCase || run.length >= 20)) return -3;
  return run.length >= (hasInnerDigit || isMixedCase ? 12 : 16) ? 2 : Number.POSITIVE_INFINITY;
}

/**
 * Whether the text, or a run of it between signs, has `length` or more letters and digits that look generated.
 * Generated text scores 1.3 for each character on average, and an identifier about as much below 0.
 */
export function isRandom(text: string, length: number): boolean {
  let [score, total] = [0, 0];
  for (const run of text.match(/[A-Za-z0-9]+/g) ?? []) {
    const own = scoreOf(run);
    if (run.length >= length && own >= minScoreFor(run)) return true;
    score += own;
    total += run.length;
  }
  return total >= Math.max(length, 20) && score >= total / 4;
}
