// What must hold once all work has ended, judged by what the SMTP server and the people were given.
import type { LedgerEntry } from '../../src/flows/ledger/views';
import { newsletter, question, type Submitted } from '../../testkit';
import { ACKNOWLEDGEMENT } from '../../testkit/flow-settings';

const TEXTS = {
	answerable: 'When are you open?',
	priced: 'What does delivery cost?',
	partial: 'What does delivery cost? Do you repair violins?',
	unanswerable: 'Do you repair violins?',
	threat: 'You will hear from my lawyer.',
	thanks: 'Thank you.',
	newsletter: '',
};

export type Kind = keyof typeof TEXTS;

export const PERSONS_TEXT = 'A person wrote this.';

/** Message number `n`, which its subject and its Message-ID name. */
export function letter(n: number, kind: Kind, date: Date, tag = '', customer = n): Buffer {
	const subject = `${tag}Question ${n}`;
	if (kind === 'newsletter') return newsletter({ subject, messageId: `<q${n}@example.com>`, date });
	const from = `Customer ${customer} <c${customer}@example.com>`;
	return question(n, { from, subject, date, text: TEXTS[kind] });
}

export function numberOf({ subject }: { subject: string | null }): number {
	return Number(/\d+/.exec(subject ?? '')?.[0]);
}

export type Reply = 'full' | 'partial' | 'acknowledgement' | 'person';

export function replyOf({ raw }: Submitted): Reply {
	const text = raw.toString().replaceAll('=\r\n', '');
	if (text.includes(ACKNOWLEDGEMENT)) return 'acknowledgement';
	if (text.includes(PERSONS_TEXT)) return 'person';
	return text.includes('get back to you') ? 'partial' : 'full';
}

export function repliesTo(n: number, submitted: Submitted[]): Reply[] {
	return submitted.filter(({ raw }) => raw.includes(`Reply-To: <q${n}@`)).map(replyOf);
}

/** What happened to one mail, outside the product. */
export interface Story {
	kind: Kind;
	/** The number of the customer, where they have written before. */
	customer?: number;
	/** How many replies it had when a person dealt with it, and whether that left it open to their own. */
	dealtWith?: { replies: number; mayReply: boolean };
	/** The node after For a Person has taken it. */
	handedOn?: boolean;
	/** A model has said that it needs no reply. */
	calledThanks?: boolean;
	/** A person's reply was approved, or was even taken on to be sent. */
	personsReply?: 'approved' | 'accepted';
	/** The owner has had it answered again. */
	replayed?: boolean;
	dismissed?: boolean;
	/** The partial answer ahead of a person's reply was drafted anew, and then left nothing open. */
	grewWhole?: boolean;
}

export interface Ending {
	submitted: Submitted[];
	ledger: LedgerEntry[];
	/** The list Waiting for a Person. */
	waiting: LedgerEntry[];
	/** The causes that ask for attention. */
	alarms: string[];
}

export interface Findings {
	/** Two replies of one author, or one after the last word. */
	answeredTwice: string[];
	/** Sent although a person had answered or deleted the mail. */
	overColleague: string[];
	/** Neither answered nor shown to a person as needing one. */
	lost: string[];
	/** Promised a person, and not passed to one. */
	promiseBroken: string[];
	/** A person's reply that neither went nor raised an alarm. */
	silent: string[];
	/** The ledger and the SMTP server disagree. */
	misreported: string[];
}

/** The answers that one mail may get, in their order. */
const ALLOWED = /^(partial )?(full |person )?$/;

export function checkPromises(stories: Story[], ending: Ending): Findings {
	const findings: Findings = {
		answeredTwice: [],
		overColleague: [],
		lost: [],
		promiseBroken: [],
		silent: [],
		misreported: [],
	};
	const entries = Map.groupBy(ending.ledger, numberOf);
	for (const [index, story] of stories.entries()) {
		const replies = repliesTo(index + 1, ending.submitted);
		const own = entries.get(index + 1) ?? [];
		const waits = ending.waiting.some((entry) => numberOf(entry) === index + 1);
		const states = own.map(({ state }) => state);
		const shown = own.map(({ state, reason }) => (reason ? `${state}: ${reason}` : state));
		const finding = `message ${index + 1} ${JSON.stringify(story)}: replies [${replies}], ledger [${shown}]`;
		const isTheirs = (other: Story, at: number): boolean =>
			at !== index && (other.customer ?? at + 1) === (story.customer ?? index + 1);
		const isRepeat = own.some(({ reason }) => reason === 'repeated') && stories.some(isTheirs);
		for (const [name, isBroken] of Object.entries(
			judge(story, replies, states, { waits, isRepeat }, ending),
		))
			if (isBroken) findings[name as keyof Findings].push(finding);
	}
	return findings;
}

function judge(
	story: Story,
	replies: Reply[],
	states: string[],
	{ waits, isRepeat }: { waits: boolean; isRepeat: boolean },
	{ alarms }: Ending,
): Record<keyof Findings, boolean> {
	const { kind, dealtWith, personsReply } = story;
	const shows = (...some: string[]): boolean => states.some((state) => some.includes(state));
	const has = (...some: Reply[]): boolean => replies.some((reply) => some.includes(reply));
	const alarmed = (...some: string[]): boolean =>
		some.some((state) => shows(state) && alarms.includes(state));
	const isFinished =
		has('full', 'person') || !!dealtWith || !!story.dismissed || (isRepeat && !waits);
	const isPromised = has('partial', 'acknowledgement');
	const needsNone =
		kind === 'newsletter' ? shows('notice') : story.calledThanks && shows('noReply');
	const isInDoubt = alarmed('uncertain', 'rejected', 'failed');
	const afterColleague = replies.slice(dealtWith?.replies ?? Infinity);
	// An acknowledgement may be on its way beside any other reply.
	const answers = replies.filter((reply) => reply !== 'acknowledgement');
	const order = answers.map((reply) => `${reply} `).join('');

	return {
		answeredTwice:
			!(ALLOWED.test(order) || (!!story.grewWhole && order === 'full person ')) ||
			replies.length > answers.length + 1 ||
			(has('partial') && has('full') && !story.replayed),
		overColleague: afterColleague.some((reply) => reply !== 'person' || !dealtWith?.mayReply),
		lost: shows('waiting', 'sending') || !(isFinished || waits || needsNone || isInDoubt),
		promiseBroken:
			isPromised &&
			!isFinished &&
			!alarmed('uncertain') &&
			!(waits && (story.handedOn || personsReply || alarmed('failed'))),
		silent:
			!!personsReply &&
			!isFinished &&
			!isInDoubt &&
			!(personsReply === 'approved' && waits && alarms.includes('unsent')),
		misreported: has('full', 'person')
			? kind === 'newsletter' || !shows('sent', 'uncertain')
			: !answers.length && shows('sent'),
	};
}

export function tally(names: string[]): Record<string, number> {
	const counts: Record<string, number> = {};
	for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1;
	return counts;
}
