import type { ServerResponse } from 'node:http';
import { type HttpRequest, LoopbackHttp, sendJson } from '../../testkit/http-server';
import { numberOf, PERSONS_TEXT } from '../simulation/promises';

/** The chat behind For a Person. It fails once for every third mail, and a person answers every other. */
export class People extends LoopbackHttp {
	/** The numbers of the mails that have reached a person, and of those that they have answered. */
	readonly reached = new Set<number>();
	readonly answered = new Set<number>();
	readonly failed = new Set<number>();
	private readonly turns = new Map<number, number>();

	protected async handle({ url }: HttpRequest, response: ServerResponse): Promise<void> {
		const n = numberOf({ subject: url.pathname });
		const turn = this.turns.get(n) ?? this.turns.size;
		this.turns.set(n, turn);
		if (turn % 3 === 0 && !this.failed.has(n)) {
			this.failed.add(n);
			return sendJson(response, 503, {});
		}
		this.reached.add(n);
		if (turn % 2 === 0) this.answered.add(n);
		sendJson(response, 200, { answers: this.answered.has(n), text: PERSONS_TEXT });
	}
}
