import type { Fact } from '../facts/fact';
import type { Reason } from './reasons';
import type { Assurance, Routing } from './route';

/** The gate's word on a plan or a draft. */
export interface Verdict extends Routing {
	/** What may be sent. On the route `person` it is only a suggestion, or null. */
	reply: string | null;
	/** Null unless the reply may be sent. */
	assurance: Exclude<Assurance, 'person'> | null;
	/** The facts and records that the reply rests on. */
	cited: Fact[];
	/** The questions that a person must answer, in the model's words. */
	open: string[];
	/** What was found in a model's own words, where they gave way to the quoted reply. */
	faults: Reason[];
}

export function withoutReply(routing: Routing): Verdict {
	return { ...routing, reply: null, assurance: null, cited: [], open: [], faults: [] };
}
