/** Characters of facts in a prompt. With the rules and the longest mail, it stays near 60,000. */
export const FACT_BUDGET = 44_000;

/** A longer mail goes to a person, since a question in the part that is cut would be lost. */
export const MAX_MAIL_LENGTH = 8000;

export const MAX_REPLY_LENGTH = 10_000;
export const MAX_CITATIONS = 100;
