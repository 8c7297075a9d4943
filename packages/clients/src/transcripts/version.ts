/**
 * Raise it when the readers, or the rules that make a hand-off, give something else for the same transcript. Transcripts
 * that an earlier version read are then read again, and every hand-off is made again.
 */
export const READER_VERSION = 2;
