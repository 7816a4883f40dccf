import type { Fact, FactSheet } from '../facts/fact';
import type { Mail } from '../mail/message';
import type { Verdict } from '../reply/verdict';
import type { Route } from '../reply/route';
import { type Difference, differencesOf } from './differences';
import { type Masker, maskerFor } from './mask';

/** One mail as the report shows it. */
export interface Exchange {
	from: string;
	subject: string;
	receivedAt: number;
	question: string;
	route: Route;
	reasons: string[];
	reply: string | null;
	facts: string[];
	personsReply: string | null;
	differences: Difference[];
}

export interface Rehearsed {
	mail: Mail;
	receivedAt: number;
	checked: Verdict;
	personsReply: Mail | null;
}

/** The counts cover every mail. So that memory and file stay small, only this many are shown. */
export const MAX_SHOWN = 500;
/** Beyond those, a stale fact still gets its first examples. */
const EXAMPLES_OF_A_DIFFERENCE = 3;
const MAX_TEXT_LENGTH = 2000;

/** Whether a new fact is all that the open questions need. */
export function lacksOnlyFacts({ reasons, open }: Verdict): boolean {
	return open.length > 0 && reasons.every(({ rule }) => /^(notCovered|partialHeld)$/.test(rule));
}

/** Adds up a rehearsal one mail at a time. */
export class Findings {
	readonly routes: Record<Route, number> = { answer: 0, partial: 0, person: 0, none: 0 };
	/** By code: for how many mails it is the main reason that a person is needed. */
	readonly reasons: Record<string, number> = {};
	readonly exchanges: Exchange[] = [];
	/** For each mail that lacks only facts, its open questions. */
	readonly open: string[][] = [];
	mails = 0;
	/** Newsletters, bounces and the like, which have no route. */
	notices = 0;
	answeredByPerson = 0;
	private readonly used = new Set<Fact>();
	private readonly differences = new Map<string, Difference & { mails: number }>();

	constructor(
		readonly sheet: FactSheet,
		readonly isMasked: boolean,
	) {}

	get unused(): Fact[] {
		return this.sheet.facts.filter((fact) => !this.used.has(fact));
	}

	get stale(): (Difference & { mails: number })[] {
		return [...this.differences.values()].sort((one, other) => other.mails - one.mails);
	}

	addNotice(): void {
		this.mails++;
		this.notices++;
	}

	add({ mail, receivedAt, checked, personsReply }: Rehearsed): void {
		const { route, reasons, cited, open, assurance } = checked;
		const mask = maskerFor(this.isMasked, [mail.from, ...mail.replyTo]);
		this.mails++;
		this.routes[route]++;
		if (personsReply) this.answeredByPerson++;
		const held = route !== 'none' && reasons[0]?.rule;
		if (held) this.reasons[held] = (this.reasons[held] ?? 0) + 1;
		for (const fact of cited) this.used.add(fact);
		if (lacksOnlyFacts(checked))
			this.open.push(open.map((ask) => clipped(ask || mail.subject || '(no subject)', mask)));

		const asked = { question: mail.text, hasOpenAsks: open.length > 0 };
		const differences = differencesOf(cited, personsReply?.text ?? '', asked).map((it) => ({
			...it,
			theirs: clipped(it.theirs, mask),
		}));
		const counts = differences.map((difference) => {
			const key = JSON.stringify(difference);
			const counted = this.differences.get(key) ?? { ...difference, mails: 0 };
			this.differences.set(key, counted);
			return ++counted.mails;
		});
		const isExample = counts.some((count) => count <= EXAMPLES_OF_A_DIFFERENCE);
		if (this.exchanges.length >= MAX_SHOWN * (isExample ? 1.5 : 1)) return;

		const { name, address } = mail.from;
		this.exchanges.push({
			from: this.isMasked ? '' : clipped(name || address, mask),
			subject: clipped(mail.subject, mask),
			receivedAt,
			question: clipped(mail.text, mask),
			route,
			reasons: reasons.map(({ message }) => clipped(message, mask)),
			reply: assurance && checked.reply ? clipped(checked.reply, mask) : null,
			facts: assurance ? cited.map((it) => clipped(it.text, mask)) : [],
			personsReply: personsReply && clipped(personsReply.text, mask),
			differences,
		});
	}
}

/** Masked before it is cut, since half an address no longer looks like one. */
function clipped(text: string, mask: Masker): string {
	const masked = mask(text.trim());
	const cut = masked.length > MAX_TEXT_LENGTH ? `${masked.slice(0, MAX_TEXT_LENGTH)} […]` : masked;
	// A slice would keep the whole message alive.
	return Buffer.from(cut).toString();
}
