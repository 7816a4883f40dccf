import { describeFault } from '../../audit/describe-fault';
import { HOUR } from '../../duration';
import { Problem } from '../../problem';

export function asProblem(error: unknown): Problem {
	if (error instanceof Problem) return error;
	return new Problem('unexpected', `${describeFault(error)} The Inbox Trigger keeps trying.`);
}

/** Lets each kind of failure be recorded once an hour while it lasts, and not at every attempt. */
export class RecentFailures {
	private readonly recordedAt = new Map<string, number>();

	/** True when `kind` is to be recorded now. */
	admit(kind: string): boolean {
		if (performance.now() - (this.recordedAt.get(kind) ?? -Infinity) < HOUR) return false;
		this.recordedAt.set(kind, performance.now());
		return true;
	}
}
