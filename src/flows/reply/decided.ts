// What the gate puts on its items.
import type { Decision } from '../../ledger/decisions';
import type { Reason } from '../../reply/reasons';
import type { Assurance, Route } from '../../reply/route';
import type { ReviewCard } from '../../review/card';

export interface GateFields {
	verdict: 'approved' | 'held';
	assurance: Assurance | null;
	/** Why the quoted reply stands in place of a model's own words. */
	fallback?: string;
	/** What was found in them, each with its sentence. */
	violations?: Reason[];
	rules: string[];
	open: string[];
	/** The ids of the facts in the reply. */
	cited: string[];
	/** Only for mail from the Inbox Trigger, like the next four. */
	approvalId?: string;
	holdId?: string;
	to?: string;
	subject?: string;
	expiresAt?: string;
}

/** Only for a draft, whose item keeps its own `reply`. */
export interface DraftFields {
	violations: Reason[];
	/** The approved text, without the owner's additions. Null when held. */
	reply: string | null;
	repairedReply: string | null;
	/** The approved text is the repair. */
	repaired: boolean;
	/** As it will be sent. */
	body?: string;
}

export interface Decided {
	route: Route;
	/** All reasons in words. Null for a full answer. */
	reason: string | null;
	/** As it will be sent. On the route `person`, a suggestion or null. Missing for a draft. */
	reply?: string | null;
	gate: GateFields & Partial<DraftFields>;
	/** On what goes to a person. */
	card?: ReviewCard;
}

/** A stored decision, as it leaves by Approved or by For a Person. */
export function itemOf(decision: Decision, verdict: GateFields['verdict']): Decided {
	const { id, author, route, assurance, reasons, text, expiresAt } = decision;
	const ids =
		verdict === 'held'
			? { holdId: id }
			: {
					approvalId: id,
					to: text?.reply.to,
					subject: text?.reply.subject,
					expiresAt: new Date(expiresAt).toISOString(),
				};
	return {
		route: author === 'acknowledgement' ? 'person' : route,
		reason: text?.held?.reasons.join('\n') || null,
		reply: text?.reply.body || null,
		gate: {
			verdict,
			assurance,
			rules: reasons,
			open: text?.held?.open ?? [],
			cited: Object.keys(text?.basis?.facts ?? {}).filter((it) => !it.startsWith('R')),
			...ids,
		},
	};
}
