/**
 * A failure that a person can act on. The message names the cause and the next step, and holds
 * no address and no mail text; only the code goes into the audit trail.
 */
export class Problem extends Error {
	override readonly name: string = 'Problem';

	constructor(
		readonly code: string,
		message: string,
	) {
		super(message);
	}
}
