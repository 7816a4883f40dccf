import { OPERATIONS } from '../account/grants';
import { NOTICE_REASONS } from '../mail/notice-reasons';
import { Problem } from '../problem';
import { DIFFERENCE_KINDS } from '../readback/difference-kinds';
import { MAIL_HOLDS, REASONS } from '../reply/reasons';
import { ASSURANCES, ROUTES } from '../reply/route';

type Check<T> = (value: unknown) => value is T;

const count: Check<number> = (value): value is number => Number.isSafeInteger(value);
const flag: Check<boolean> = (value): value is boolean => typeof value === 'boolean';
/** A name from our own source, such as a Problem's code. */
export const isCode: Check<string> = (value): value is string =>
	typeof value === 'string' && /^[a-z][a-zA-Z\d-]{0,39}$/.test(value);
const digest: Check<string> = (value): value is string =>
	typeof value === 'string' && /^[0-9a-f]{8,64}$/.test(value);

function oneOf(allowed: readonly string[]): Check<string> {
	return (value): value is string => allowed.includes(value as string);
}

function listOf(check: Check<string>): Check<string[]> {
	return (value): value is string[] => Array.isArray(value) && value.every(check);
}

const operation = oneOf(Object.keys(OPERATIONS));
const rule = oneOf(Object.keys(REASONS));

/** All that the trail can hold in the clear. No detail can carry free text. */
export const EVENTS = {
	watermark: {
		outcomes: ['started', 'reset', 'moved', 'retired'],
		details: { leftBehind: count, lastUid: count },
	},
	received: {
		outcomes: ['mail', 'notice', 'unread'],
		details: {
			reason: oneOf(NOTICE_REASONS),
			bodyBytes: count,
			attempt: count,
			migrated: flag,
			hold: oneOf(MAIL_HOLDS),
		},
	},
	handled: {
		outcomes: [
			'settled',
			'again',
			'failed',
			'organized',
			'replayed',
			'dismissed',
			'answered',
			'handedOver',
			'takenOver',
			'pruned',
		],
		details: { reason: isCode, messages: count },
	},
	facts: {
		outcomes: ['loaded', 'unconfirmed'],
		details: { digest, facts: count, records: count },
	},
	fact: {
		outcomes: [
			'imported',
			'proposed',
			'approved',
			'edited',
			'refused',
			'retired',
			'changed',
			'exported',
		],
		details: { reviewer: digest, fact: digest, facts: count },
	},
	plan: {
		outcomes: ['made', 'failed', 'skipped', 'prompted'],
		details: { digest, facts: count, records: count, modelCalls: count, tokens: count, rule },
	},
	gate: {
		outcomes: ['approved', 'repaired', 'held', 'resumed'],
		details: {
			route: oneOf(ROUTES),
			assurance: oneOf(ASSURANCES),
			rules: listOf(rule),
			fallback: rule,
			acknowledged: flag,
			digest,
			bodyBytes: count,
			test: flag,
		},
	},
	review: {
		outcomes: ['approved', 'dismissed', 'refused'],
		details: {
			reviewer: digest,
			assurance: oneOf(ASSURANCES),
			edited: flag,
			reason: isCode,
			bodyBytes: count,
			test: flag,
		},
	},
	desk: {
		outcomes: [
			'loggedIn',
			'loggedOut',
			'blocked',
			'broughtBack',
			'replayed',
			'paused',
			'resumed',
			'footerAllowed',
			'changeAccepted',
			'formListed',
			'settledSent',
			'settledNotSent',
		],
		details: { reviewer: digest, messages: count },
	},
	ownerMail: { outcomes: ['sent', 'filed', 'failed'], details: { reason: isCode } },
	send: {
		outcomes: ['dryRun', 'claimed', 'sent', 'uncertain', 'deferred', 'rejected', 'refused'],
		details: { reason: isCode, smtpCode: count, bodyBytes: count, witness: flag },
	},
	sentCopy: { outcomes: ['appending', 'failed'], details: { reason: isCode } },
	resolved: { outcomes: ['sent', 'notSent'], details: { by: oneOf(['person', 'evidence']) } },
	draft: {
		outcomes: ['filing', 'filed', 'skipped', 'failed', 'removed'],
		details: { reason: isCode, bodyBytes: count },
	},
	readback: {
		outcomes: ['match', 'differs', 'unverified'],
		details: {
			evidence: oneOf(['witness', 'providerCopy', 'ownCopy']),
			reason: isCode,
			differences: listOf(oneOf(DIFFERENCE_KINDS)),
			approvedBytes: count,
			landedBytes: count,
			addedBytes: count,
			removedBytes: count,
		},
	},
	sending: {
		outcomes: ['paused', 'resumed'],
		details: { by: oneOf(['person', 'readback', 'server']), messages: count },
	},
	mailbox: {
		outcomes: ['renamed', 'unrecognised', 'retention', 'footerAllowed', 'formListed'],
		details: { days: count },
	},
	alarm: { outcomes: ['raised', 'cleared'], details: { cause: isCode } },
	record: { outcomes: ['recorded'], details: { fields: count } },
	trail: {
		outcomes: ['verified', 'broken', 'exported', 'erased', 'rotated', 'accepted'],
		details: { rows: count, records: count },
	},
	operation: {
		outcomes: ['started', 'done', 'denied', 'refused', 'error'],
		details: { operation, reason: isCode, results: count },
	},
} as const;

export type EventName = keyof typeof EVENTS;

/** For a filter, where a misspelt name would look like a trail with no such rows. */
export function assertEventNames(names: string[]): void {
	if (names.every((name) => Object.hasOwn(EVENTS, name))) return;
	const known = Object.keys(EVENTS).join(', ');
	throw new Problem('unknownEvent', `There is no such event. Use one of: ${known}.`);
}

type Details<Checks> = { [Key in keyof Checks]?: Checks[Key] extends Check<infer T> ? T : never };

export type AuditEvent = {
	[Name in EventName]: {
		event: Name;
		outcome: (typeof EVENTS)[Name]['outcomes'][number];
		details?: Details<(typeof EVENTS)[Name]['details']>;
	};
}[EventName];

/** As JSON with sorted keys. Anything outside the event's schema is a fault, and fails the transaction. */
export function detailsOf({ event, outcome, details = {} }: AuditEvent): string {
	const schema: { outcomes: readonly string[]; details: Record<string, Check<unknown>> } =
		EVENTS[event];
	if (!schema.outcomes.includes(outcome))
		throw new Error(`The event ${event} has no such outcome.`);
	for (const [name, value] of Object.entries(details)) {
		if (value === undefined) continue;
		if (!Object.hasOwn(schema.details, name) || !schema.details[name](value)) {
			throw new Error(`The event ${event} does not allow one of its details.`);
		}
	}
	return JSON.stringify(details, Object.keys(details).sort());
}
