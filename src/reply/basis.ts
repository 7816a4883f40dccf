// What a reply rests on, to tell whether it is still true after it has waited.
import { type Fact, factId } from '../facts/fact';
import type { Verdict } from './verdict';

export interface Basis {
	/** By id: a hash of all that the fact says. */
	facts: Record<string, string>;
	/** A model's own words may say "today" or "tomorrow", and so hold for one day. */
	day?: string;
}

const hashOf = ({ context, text, link }: Fact): string => factId(`${context}\n${text}\n${link}`);

export function basisOf({ cited, assurance }: Verdict, today: string): Basis {
	const facts = Object.fromEntries(cited.map((fact) => [fact.id, hashOf(fact)]));
	return { facts, ...(assurance === 'reviewed' && { day: today }) };
}

/** `find` gives the fact or record with that id as it is now. */
export function stillStands(
	{ facts, day }: Basis,
	find: (id: string) => Fact | undefined,
	today: string,
): boolean {
	const isSame = ([id, hash]: [string, string]): boolean => {
		const fact = find(id);
		return fact !== undefined && hashOf(fact) === hash;
	};
	return (day ?? today) === today && Object.entries(facts).every(isSame);
}
