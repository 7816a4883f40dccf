import type { Reason } from './reasons';

/** `partial` sends what is known, and a person gets the rest. `none` needs no reply. */
export const ROUTES = ['answer', 'partial', 'person', 'none'] as const;
export type Route = (typeof ROUTES)[number];

/** What stands behind a reply's words. Only `quoted` is a proof. */
export const ASSURANCES = ['quoted', 'reviewed', 'person'] as const;
export type Assurance = (typeof ASSURANCES)[number];

export interface Routing {
	route: Route;
	/** The main one first. Empty for a full answer. */
	reasons: Reason[];
}
