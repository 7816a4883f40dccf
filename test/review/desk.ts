import { buildMessage, question, type Raw, startMockImap } from '../../testkit';
import { type Json, outputOf } from '../../testkit/engine';
import { replyChain } from '../../testkit/reply-chain';
import { NodeHarness } from '../nodes/node-harness';

const OPEN = ['We are open Monday to Friday, 9am to 5pm.'];

/** The model's plan for each subject. */
const PLANS = {
	Partial: {
		route: 'partial',
		asks: [
			{ ask: 'hours', facts: OPEN },
			{ ask: 'parking', facts: [] },
		],
	},
	Answer: { route: 'answer', asks: [{ ask: 'hours', facts: OPEN }] },
	Complaint: { route: 'person', reason: 'complaint', asks: [{ ask: 'hours', facts: OPEN }] },
};

export const EDIT = 'Dear Zoë,\n\nParking is free behind the shop.\n\nSam';

/** An office whose gate answers from a plan, with the steps of a review. */
export class ReviewDesk extends NodeHarness<Awaited<ReturnType<typeof startMockImap>>> {
	constructor() {
		super(() => startMockImap());
		beforeEach(() => {
			this.model.plan = ({ subject }) => PLANS[subject] ?? { route: 'person', asks: [] };
		});
	}

	workflowJson(trigger: Json = {}) {
		return replyChain({
			trigger,
			draft: { wording: 'quoted' },
			gate: { options: this.gateOptions },
		});
	}

	workflow(trigger?: Json) {
		return this.load(this.workflowJson(trigger));
	}

	/** The gate's items by output. */
	async hold(...raws: Raw[]) {
		await this.account.deliverMany(raws.length ? raws : [question(1)]);
		return await this.again(raws.length || 1);
	}

	async again(count = 1) {
		const executions = await this.activate(this.current, count);
		return { approved: outputOf(executions, 'Gate'), held: outputOf(executions, 'Gate', 1) };
	}

	private workflows = new Map<string, ReturnType<ReviewDesk['workflow']>>();

	get current() {
		if (!this.workflows.has(this.account.user))
			this.workflows.set(this.account.user, this.workflow());
		return this.workflows.get(this.account.user);
	}

	review(items: Json[], parameters: Json = {}): Promise<Json[]> {
		return this.call(
			'reviewReply',
			{ decision: 'send', text: EDIT, reviewer: 'Sam Reed', ...parameters },
			items,
		);
	}

	waiting(state = 'forPerson'): Promise<Json[]> {
		return this.ledger('list', { state });
	}

	/** As a mail program does, which may set no flag. */
	answerByHand(n: number, to = `c${n}@example.com`) {
		const headers = { 'In-Reply-To': `<q${n}@example.com>` };
		return this.account.deliver(buildMessage({ from: this.account.user, to, headers }), {
			folder: 'Sent',
		});
	}

	/** Has the trigger look at the mailbox once. */
	async sweep(): Promise<void> {
		const activation = await this.current.activate();
		await activation.deactivate();
		await activation.settled();
	}
}
