import type { Address } from '../mail/message';
import { wordsOf } from '../text/words';

const NAME_WORD = String.raw`\p{Lu}(?:\p{Ll}{1,15}|['’]?\p{Lu}\p{Ll}{1,15}|\p{Ll}{1,8}[-'’]?\p{Lu}\p{Ll}{1,15})`;
const PARTICLES = String.raw`(?: (?:van|von|de|der|den|da|di|del|dos|du|le|la|ter|ten)){0,2}`;
const PLAIN_NAME = new RegExp(
	String.raw`^(${NAME_WORD})(?:${PARTICLES} (?:${NAME_WORD}|\p{Lu}\.?))?$`,
	'u',
);
const TITLE = /^(?:Dr|Mr|Mrs|Ms|Miss|Prof|Herr|Frau|Mme|Sr|Sra|The|Team|Info|Admin|Office)\b/;

export interface PlainName {
	name: string;
	firstName: string;
}

/**
 * The sender writes the display name, so it is repeated only if it has the shape of a person's
 * name, and the address or the text bears it out: "Acme Design" at finance@ is not a person.
 */
export function plainName({ name = '', address }: Address, text: string): PlainName | null {
	const written = name.trim().normalize('NFC');
	const firstName = TITLE.test(written) ? undefined : PLAIN_NAME.exec(written)?.[1];
	if (!firstName) return null;
	const unaccented = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '');
	const mailbox = address.slice(0, address.lastIndexOf('@')).toLowerCase();
	const inAddress = wordsOf(written).some(
		(word) => word.length > 2 && mailbox.includes(unaccented(word)),
	);
	const signs = wordsOf(text.slice(-200)).includes(firstName.toLowerCase());
	return inAddress || signs ? { name: written, firstName } : null;
}

export function greet(greeting: string, name: PlainName | null): string {
	if (!name) return greeting.replace(/,? ?\{(?:firstName|name)\}/g, '');
	return greeting.replace(/\{(firstName|name)\}/g, (_, slot: keyof PlainName) => name[slot]);
}
