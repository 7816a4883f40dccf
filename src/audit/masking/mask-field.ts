export const TREATMENTS = [
	'keep',
	'maskAddress',
	'pseudonym',
	'scrub',
	'byteCount',
	'noText',
] as const;

export type Treatment = (typeof TREATMENTS)[number];

export interface MaskField {
	/** With dots, as in `mail.from.address`. A path that crosses a list reads each member. */
	path: string;
	treatment: Treatment;
	/** Where the result goes; by default at `path`. Of fields that share it, the first found wins. */
	as?: string;
}
