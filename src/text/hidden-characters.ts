const HIDDEN = String.raw`(?![\t\n\r])[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]`;

/** Persian and the Indic scripts need joiners to spell, and so do some emoji. */
const JOINER = String.raw`(?<=[\u0600-\u06ff]|[\u0900-\u0dff])\p{Join_Control}`;
const EMOJI_SELECTOR = String.raw`(?<=\p{Extended_Pictographic})\ufe0f|\ufe0f(?=\u20e3)`;

const EMOJI_JOINER = String.raw`\u200d(?=\p{Extended_Pictographic})`;

const PATTERN = new RegExp(`(?!${JOINER}|${EMOJI_SELECTOR}|${EMOJI_JOINER})${HIDDEN}`, 'gu');

/** The offset of the first invisible or direction-changing character, or -1. */
export function findHiddenCharacter(text: string): number {
	return text.search(PATTERN);
}

export function withoutHiddenCharacters(text: string): string {
	return text.replace(PATTERN, '');
}
