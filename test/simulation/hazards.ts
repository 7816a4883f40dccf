import type { ImapFault, MockImap, MockSmtp, SmtpFault } from '../support';
import type { Dice } from './dice';
import type { Moment, Process } from './process';

const IMAP_FAULTS: Record<string, ImapFault> = {
	refused: { refuse: true },
	dropped: { drop: true },
	cut: { cut: true },
};

const SMTP_FAULTS: Record<string, SmtpFault> = {
	deferred: { refuse: 451 },
	rejected: { refuse: 550 },
	dropped: { drop: true },
	discarded: { drop: true, keep: false },
};

/** Unweighted, the trigger's many commands would draw nearly all faults. */
const WEIGHTS: Record<string, number> = { approve: 3, send: 5, readback: 2, settle: 8 };

export interface Stage {
	dice: Dice;
	note(line: string): void;
	/** Lets something else happen while the acting process waits. */
	meanwhile(): Promise<void>;
}

/** Decides, at every commit, IMAP command and SMTP stage, what befalls the process that is acting. */
export class Hazards {
	/** The last is acting, and the others wait for it in the middle of their work. */
	readonly acting: { process: Process; doing: string }[] = [];
	/** How many more may strike. */
	left: number;
	private readonly odds: number;

	constructor(
		private readonly stage: Stage,
		imap: MockImap,
		smtp: MockSmtp,
	) {
		this.left = 2 + stage.dice.below(12);
		this.odds = stage.dice.pick([30, 60, 90]);
		imap.faults.take = (command) => this.onWire(`IMAP ${command}`, IMAP_FAULTS);
		smtp['faults'].take = (at) => this.onWire(`SMTP ${at}`, SMTP_FAULTS);
	}

	async storeFails(moment: Moment): Promise<boolean> {
		// An open transaction keeps all others waiting.
		const others = moment === 'before commit' ? [] : ['meanwhile'];
		return (await this.strike(moment, ['crash', 'failed', ...others])) === 'failed';
	}

	private async onWire<Fault>(
		place: string,
		faults: Record<string, Fault>,
	): Promise<Fault | undefined> {
		const kind = await this.strike(place, ['crash', 'meanwhile', ...Object.keys(faults)]);
		return faults[this.acting.at(-1)?.process.dead ? 'dropped' : kind];
	}

	private async strike(place: string, kinds: string[]): Promise<string> {
		const { dice, note, meanwhile } = this.stage;
		const actor = this.acting.at(-1);
		if (!actor || actor.process.dead || !this.left) return 'nothing';
		if (dice.below(this.odds) >= (WEIGHTS[actor.doing] ?? 1)) return 'nothing';
		this.left--;
		const kind = dice.pick(kinds);
		note(`! ${actor.doing}, ${place}: ${kind}`);
		if (kind === 'crash') actor.process.dead = true;
		if (kind === 'meanwhile') await meanwhile();
		return kind;
	}
}
