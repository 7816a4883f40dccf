/** What a person wrote to one customer. */
export interface Reply {
	to: { address: string; name?: string }[];
	subject: string;
	text: string;
	/** What the customer had written. */
	question: string;
}

const CAPITALISED = /(?<![\p{L}\d])\p{Lu}\p{L}{2,}/gu;
const SIGNATURE = /^[ >]*(\p{Lu}\p{L}+)(?: \p{Lu}[\p{L}.'-]*){0,3} *$/gmu;

/**
 * A greeting's words are not all names, so one counts only if the customer goes by it elsewhere:
 * in their address, or at the start of the line with which they sign.
 */
function namesOf({ to, text, question }: Reply): string[] {
	const greeting = /^\S+ ([^\n,!:]{1,40})/.exec(text.trim())?.[1] ?? '';
	const signed = [...question.matchAll(SIGNATURE)].map(([, first]) => first);
	const inAddress = to.flatMap(({ address }) =>
		address.split('@')[0].toLowerCase().split(/\P{L}/u),
	);
	const greeted = (greeting.match(CAPITALISED) ?? []).filter(
		(word) => signed.includes(word) || inAddress.includes(word.toLowerCase()),
	);
	return [...greeted, ...to.flatMap(({ name }) => name?.match(CAPITALISED) ?? [])];
}

/** A long number that the customer gave, other than a year or a round quantity. */
function referencesOf({ subject, question }: Reply): string[] {
	const numbers = `${subject} ${question}`.match(/\d{4,}/g) ?? [];
	return numbers.filter((it) => !/^(19|20)\d\d$|^\d{1,3}00$/.test(it));
}

/** It has the customer's name or address, or a reference that they gave themselves. */
export function hasCustomerData(fact: string, reply: Reply): boolean {
	const written = new Set([...(fact.match(CAPITALISED) ?? []), ...(fact.match(/\d+/g) ?? [])]);
	return (
		[...namesOf(reply), ...referencesOf(reply)].some((it) => written.has(it)) ||
		reply.to.some(({ address }) => address && fact.toLowerCase().includes(address.toLowerCase()))
	);
}
