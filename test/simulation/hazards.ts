import type { ImapFault, MockImap, MockSmtp, SmtpFault } from '../../testkit';
import type { Dice } from './dice';
import type { Execution } from './execution';
import type { Moment, Process } from './process';

const IMAP_FAULTS: Record<string, ImapFault> = {
	refused: { refuse: true },
	dropped: { drop: true },
	cut: { cut: true },
};

const SMTP_FAULTS: Record<string, SmtpFault> = {
	deferred: { refuse: 451 },
	rejected: { refuse: 550 },
	overQuota: { refuse: 550, text: '5.4.5 Daily sending limit exceeded' },
	dropped: { drop: true },
	discarded: { drop: true, keep: false },
};

/** Unweighted, the trigger's many commands would draw nearly all faults. */
const WEIGHTS: Record<string, number> = {
	draft: 2,
	gate: 4,
	send: 5,
	review: 4,
	sendReviewed: 8,
	desk: 8,
	sendDeferred: 8,
	readback: 2,
	settle: 8,
};

/** A fault that a schedule is sure to have, the first time that it gets there. */
export interface Aim {
	doing: string;
	place: string;
	kind: string;
}

function aims(doings: string[], places: string[], kinds: string[]): Aim[] {
	return doings.flatMap((doing) =>
		places.flatMap((place) => kinds.map((kind) => ({ doing, place, kind }))),
	);
}

const SMTP_STAGES = ['GREETING', 'AUTH', 'MAIL', 'RCPT', 'DATA', 'END'].map((at) => `SMTP ${at}`);

/** Seeds take these in turn, so that a short run has them all. Chance supplies the other faults. */
export const AIMS: Aim[] = [
	...aims(
		['receive', 'gate', 'send', 'readback', 'settle'],
		['before commit', 'after commit'],
		['crash', 'failed'],
	),
	...aims(['send'], SMTP_STAGES, ['crash', 'dropped']),
	...aims(['send'], ['SMTP END'], ['deferred', 'rejected', 'overQuota', 'discarded', 'meanwhile']),
	...aims(['desk', 'sendReviewed'], ['SMTP END'], ['crash', 'deferred', 'rejected', 'discarded']),
	...aims(['desk', 'review'], ['after commit'], ['crash']),
	...aims(['send'], ['IMAP APPEND', 'IMAP FETCH', 'IMAP STORE'], ['crash', 'cut']),
	...aims(
		['receive'],
		['IMAP EXAMINE', 'IMAP SEARCH', 'IMAP FETCH'],
		['crash', 'cut', 'meanwhile'],
	),
];

export function lineOf({ doing, place, kind }: Aim): string {
	return `! ${doing}, ${place}: ${kind}`;
}

export interface Stage {
	aim: Aim;
	dice: Dice;
	note(line: string): void;
	/** Lets something else happen while the acting process waits. */
	meanwhile(): Promise<void>;
}

/** Decides, at every commit, IMAP command and SMTP stage, what befalls the process that is acting. */
export class Hazards {
	/** The last is acting, and the others wait for it in the middle of their work. */
	readonly acting: { process: Process; doing: string; execution?: Execution }[] = [];
	/** How many more may strike by chance. */
	left: number;
	aimMet = false;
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
		const actor = this.acting.at(-1);
		const kind = actor && !actor.process.dead && this.choose(actor.doing, place, kinds);
		if (!kind) return 'nothing';
		this.stage.note(lineOf({ doing: actor.doing, place, kind }));
		if (kind === 'crash') actor.process.dead = true;
		if (kind === 'meanwhile') await (actor.process.interlude = this.stage.meanwhile());
		return kind;
	}

	private choose(doing: string, place: string, kinds: string[]): string | null {
		const { dice, aim } = this.stage;
		if (!this.aimMet && aim.doing === doing && aim.place === place) {
			this.aimMet = true;
			return aim.kind;
		}
		if (!this.left || dice.below(this.odds) >= (WEIGHTS[doing] ?? 1)) return null;
		this.left--;
		return dice.pick(kinds);
	}
}
