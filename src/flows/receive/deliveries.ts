import { MINUTE } from '../../duration';
import {
	type Delivery,
	failDelivery,
	renewLeases,
	settleDelivery,
	undoDelivery,
} from '../../ledger/deliveries';
import { LEASE } from '../../ledger/lifecycle';
import { asProblem } from './failures';
import { sendDeferred } from '../send/deferred';
import type { Batch, Inbox, Outlet } from './inbox';

/** An execution that takes longer than this keeps its messages, but no longer holds up others. */
const PATIENCE = 5 * MINUTE;

export function idsOf({ arrivals, replyOf }: Batch): string[] {
	return replyOf ? [replyOf] : arrivals.map(({ mail }) => mail.id as string);
}

function deliveryOf({ mailbox }: Inbox, batch: Batch): Delivery {
	return { mailbox, delivery: batch.delivery, ids: idsOf(batch) };
}

/** Records how a batch's execution ended: its messages are settled, or come again one by one. */
export function settle(inbox: Inbox, batch: Batch, result: boolean | string): Promise<void> {
	const delivery = deliveryOf(inbox, batch);
	return inbox.store.transaction(inbox.actor, (tx) =>
		result === true ? settleDelivery(tx, delivery) : failDelivery(tx, delivery, result || null),
	);
}

/** Gives back a batch that was committed just as the trigger stopped. */
export function giveBack(inbox: Inbox, batch: Batch): Promise<void> {
	return inbox.store.transaction(inbox.actor, (tx) =>
		undoDelivery(tx, deliveryOf(inbox, batch), batch.attempt),
	);
}

/** The executions in progress. They outlive a deactivation, so their leases are kept up until they end. */
export class Deliveries {
	readonly busy = new Set<string>();
	private readonly running = new Set<{ ids: string[]; since: number }>();
	private heartbeat?: NodeJS.Timeout;

	constructor(
		private readonly inbox: Inbox,
		private readonly outlet: Outlet,
		private readonly onEnd: () => void,
		private readonly onFailure: (error: unknown) => void,
	) {}

	get hasRoom(): boolean {
		const recent = [...this.running].filter(({ since }) => performance.now() - since < PATIENCE);
		return recent.length < this.inbox.settings.parallel;
	}

	async deliver(batch: Batch): Promise<void> {
		const delivery = { ids: idsOf(batch), since: performance.now() };
		this.running.add(delivery);
		for (const id of delivery.ids) this.busy.add(id);
		this.heartbeat ??= setInterval(() => void this.renew(), LEASE / 4).unref();

		const result = await this.execute(batch);
		// If the store is down, the leases run out and the messages come again.
		await settle(this.inbox, batch, result).catch(() => undefined);

		this.running.delete(delivery);
		for (const id of delivery.ids) this.busy.delete(id);
		if (!this.running.size) {
			clearInterval(this.heartbeat);
			this.heartbeat = undefined;
		}
		this.onEnd();
	}

	/** In queue mode, n8n may never say how the execution of a killed worker ended. */
	private execute({ arrivals, replyOf }: Batch): Promise<boolean | string> {
		const { longestExecution } = this.inbox.settings;
		return new Promise<boolean | string>((resolve) => {
			const overdue = longestExecution
				? setTimeout(
						resolve,
						longestExecution,
						'The execution took longer than Max Execution Time.',
					)
				: undefined;
			overdue?.unref();
			const work = replyOf
				? sendDeferred(this.inbox, replyOf).then(() => true)
				: this.outlet.deliver(arrivals);
			void work
				.catch((error) => {
					this.onFailure(error);
					return asProblem(error).message;
				})
				.then(resolve)
				.finally(() => clearTimeout(overdue));
		});
	}

	private async renew(): Promise<void> {
		const { store, actor } = this.inbox;
		await store
			.transaction(actor, async (tx) => {
				for (const { ids } of [...this.running]) await renewLeases(tx, ids);
			})
			.catch(() => undefined);
	}
}
