/** Finds the address that a form's text gives for its visitor, by the text's layout alone. */
import { baseAddress, domainOf } from './address';
import { htmlSource } from './body';
import { onFirstUse } from './libraries';
import type { Address } from './message';
import { asksQuestion } from './notices/opening';
import type { Candidate } from './notices/reports';
import { DESKS } from './notices/words';

export interface AddressField {
	address: string;
	/** A message stands in a field or below, or the fields open the text. */
	isFormLike: boolean;
	/** It stands in the sender's signature, or in a remark of theirs. */
	isSenders: boolean;
}

export const SEARCHED_CHARS = 8000;
export const ADDRESS = /[\p{L}\d_.+'-]{1,64}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63})+/u;
const MAX_LINE_CHARS = 400;
const LABEL = String.raw`[^\s:：@,!?]{1,40}(?: [^\s:：@,!?]{1,30}){0,4}?`;
const SEPARATOR = String.raw`(?: ?[:：=|]|\t| [-–] |  )[\s*]*`;
/** The value may begin with a name, and other fields may share its line. */
const NAME = String.raw`(?:.*[:：] ?)?(?:[^:：@]{0,60}[<([]|(?:\p{Lu}\S* ){0,4})`;
const BEFORE_VALUE = new RegExp(String.raw`^(?:${LABEL}${SEPARATOR}${NAME}|\S+ )$`, 'u');
const AFTER_VALUE = /^(?:[\s>)\]*]*$|[>)\]]? ?[,;|\t(]| [^:：]{1,30}[:：])/;
const LABEL_LINE = new RegExp(`^${LABEL}$|^.{1,80}[:：?]\\W{0,2}$`);
const FIELD = new RegExp(String.raw`^${LABEL}(?: ?[:：](?!//|\d\d\b)|\t)(.+)`);
const CELL =
	/<td\b[^<>]*>(?:\s*<[^<>]*>){0,8}\s*([^\s<>@]+@[^\s<>]+)(?:\s*<\/\w+>){0,8}?\s*<\/td/gi;
const SENTENCE = /[。！]|\S \S+ \S.*[.!](?: |$)|(?: \p{Ll}+){4}/u;

const isSentence = (line = ''): boolean => asksQuestion(line) || SENTENCE.test(line);
const valueIn = (line: string): string | undefined => FIELD.exec(line)?.[1];
/** In lower case and without accents, as an address spells a name. */
const wordsOf = (text: string): string[] =>
	text
		.normalize('NFD')
		.replace(/\p{M}/gu, '')
		.toLowerCase()
		.match(/\p{L}{2,}/gu) ?? [];
const namesIn = (address: string): string[] =>
	wordsOf(address.split('@')[0]).filter((word) => word.length > 2 && !DESKS.includes(word));

export function shareName(one: string, other: string): boolean {
	const holds = (a: string, b: string): boolean => a === b || (b.length > 3 && a.includes(b));
	return namesIn(one).some((a) => namesIn(other).some((b) => holds(a, b) || holds(b, a)));
}

/** The first such field whose address `counts`. */
export function findAddressField(
	{ ownText, root, head }: Candidate,
	counts: (address: string) => boolean,
): AddressField | undefined {
	if (!ownText.includes('@')) return undefined;
	const lines = ownText
		.slice(0, SEARCHED_CHARS)
		.replace(/ ?[<([]mailto:[^\s>)\]]*[>)\]]|^[ \t*•|]+|^>.*/gim, '')
		.split('\n')
		.map((line) => line.slice(0, MAX_LINE_CHARS).trim())
		.filter(Boolean);
	const cells = onFirstUse(() => [...htmlSource(root).matchAll(CELL)].map(([, cell]) => cell));
	for (const [at, line] of lines.entries()) {
		const found = line.includes('@') && ADDRESS.exec(line)?.[0];
		if (!found || !counts(baseAddress(found))) continue;
		const [before, after] = line.split(found);
		const label = /^[<([]?$/.test(before) ? (lines[at - 1] ?? '') : '';
		const isLabelled = label ? LABEL_LINE.test(label) : BEFORE_VALUE.test(before);
		if (!(isLabelled && AFTER_VALUE.test(after)) && !cells().includes(found)) continue;
		return placeOf(baseAddress(found), lines.slice(0, at), lines.slice(at + 1), head.from);
	}
	return undefined;
}

/** A person speaks first and signs last. A form gives the name and the message a label each. */
function placeOf(address: string, above: string[], below: string[], from: Address): AddressField {
	const values = [...above, ...below].flatMap((line) => valueIn(line) ?? []);
	const speaksFirst = above.some((line) => isSentence(line) && !valueIn(line));
	const isMessage = values.some((value) => isSentence(value));
	const isFormLike = !speaksFirst || isMessage || below.slice(0, 4).some(asksQuestion);

	// The words of each line that may sign the text, as "Thanks, Ana" does.
	const signatures = [...above.slice(1), ...(speaksFirst && !isMessage ? below.slice(-1) : [])]
		.map((line) => (valueIn(line) ? '' : line.replace(/^.*[,.!?] /, '')))
		.map((end) => (isSentence(end) ? [] : wordsOf(end)));
	const impersonal = [...wordsOf(domainOf(from.address)), ...DESKS];
	const shown = wordsOf(from.name ?? '');
	// A form may show its visitor's name, but its address is its own.
	const isPerson = shown.some((it) => !impersonal.includes(it) && shareName(it, from.address));
	const names = isPerson ? shown : namesIn(from.address).filter((it) => !impersonal.includes(it));
	const isSigned = signatures.some((it) => it.length > 0 && it.every((one) => names.includes(one)));

	const isLast = above.some(asksQuestion) ? !below.some(asksQuestion) : !below.some(isSentence);
	// A signature does not give "Email" a line of its own.
	const isStacked = /^[^@.]{0,12}mail[^@]{0,12}$/i.test(above.at(-1) ?? '');
	const isSignature =
		above.includes('--') ||
		domainOf(address) === domainOf(from.address) ||
		signatures.some(([first]) => [...shown, ...names, ...wordsOf(address)].includes(first));
	const isRemark = values.length === 0 && (isPerson || !from.name);
	const isClosing = speaksFirst && !isMessage && isLast && !isStacked && (isSignature || isRemark);
	return { address, isFormLike, isSenders: isSigned || isClosing };
}
