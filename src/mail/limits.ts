/** Past any of these, a message is a `tooLarge` notice. */
export const MAX_MESSAGE_BYTES = 25 * 1024 * 1024;
export const MAX_HEADER_BYTES = 256 * 1024;
export const MAX_HEADER_FIELDS = 2000;
export const MAX_PART_HEADER_BYTES = 16 * 1024;
export const MAX_PARTS = 500;
export const MAX_PART_DEPTH = 30;
/** Counted in multipart and transfer-encoded mail, where each line costs time. */
export const MAX_LINES = 1_000_000;

/** Past these three, the text is cut and ends in `CUT_MARKER`. */
export const MAX_TEXT_CHARS = 100_000;
export const MAX_HTML_BYTES = 2 * 1024 * 1024;
export const MAX_HTML_ELEMENTS = 20_000;
export const CUT_MARKER = '[The message is longer. The rest was cut.]';

/** Deeper HTML is read without its layout. A quotation, list or link counts as ten levels. */
export const MAX_HTML_DEPTH = 200;
/** Quoted history is looked for in this many lines; what comes after them stays. */
export const MAX_SEARCHED_LINES = 2000;
/** The rest of a longer header is not read. */
export const MAX_FIELD_CHARS = 16 * 1024;
/** The first id and the newest ones are kept, as RFC 5537 section 3.4.4 advises. */
export const MAX_REFERENCES = 100;
