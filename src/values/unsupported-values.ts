import { echoedReferences } from './references';
import { findValues, languageOf, type FoundValue } from './values-in';

export { valuesIn, type Value } from './values-in';

/** References stand near the top of a mail, and all of a long one would only cost time. */
const MAX_MAIL_LENGTH = 20_000;

/**
 * The values in a reply that none of the sources has, as the reply writes them. It knows no
 * grammar, so it cannot tell that a value is attached to the wrong thing. The customer supports
 * only their name in the greeting, and the code of their order or booking.
 */
export function unsupportedValues(
	reply: string,
	sources: string[],
	customer: { name?: string; text?: string } = {},
): string[] {
	const usual = languageOf(sources.join('\n'));
	const supported = new Set(
		sources
			.flatMap((source) => findValues(source, usual))
			.flatMap(({ keys, implies = [], period = '' }) =>
				[...keys, ...implies].flatMap((key) => [key, `${key} per ${period}`]),
			),
	);
	// A source with no period beside its amount may have it elsewhere, as in a table's heading.
	const isSupported = ({ keys, period }: FoundValue): boolean =>
		keys
			.flatMap((key) => (period ? [`${key} per ${period}`, `${key} per `] : key))
			.some((key) => supported.has(key));
	const values = findValues(reply, usual).filter(({ isLoose }) => !isLoose);
	const references = echoedReferences(
		reply,
		values,
		customer.text?.slice(0, MAX_MAIL_LENGTH) ?? '',
	);
	const isReference = ({ start, text }: FoundValue): boolean =>
		references.some((span) => start >= span.start && start + text.length <= span.end);
	const unsupported = values.filter(
		(value) =>
			!isSupported(value) && !isReference(value) && !isGreetedName(value, reply, customer.name),
	);
	return [...new Set(unsupported.map(({ text }) => text))];
}

/** "Dear April,". Further down, a sender called Friday would make a date of their name. */
function isGreetedName({ text, start }: FoundValue, reply: string, name = ''): boolean {
	const greeting =
		/^\s*(?:[\p{L}.'’-]+,? ){0,4}[\p{L}'’-]+(?=[ ,:!]*[\r\n])/u.exec(reply)?.[0] ?? '';
	const words = name.toLowerCase().split(/\P{L}+/u);
	return start < greeting.length && words.includes(text.toLowerCase());
}
