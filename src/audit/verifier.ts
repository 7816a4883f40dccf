import { type Anchor, readAnchor, writeAnchor } from './anchor';
import { type AuditRow, type ChainKeys, macOf } from './chain';

export interface Break {
	seq: number;
	kind: 'edited' | 'missing' | 'reordered' | 'cut' | 'replaced';
}

export interface Verification {
	ok: boolean;
	/** Rows found whole, before the first break. */
	rows: number;
	firstBreak: Break | null;
	/** Rows cut from the end show only against an anchor. */
	tail: 'checked' | 'unchecked';
	anchor: string | null;
	summary: string;
}

const BREAKS: Record<Break['kind'], string> = {
	edited: 'was edited',
	missing: 'is missing',
	reordered: 'is out of order',
	cut: 'and those after it were cut from the end',
	replaced: 'is not the row that the anchor names',
};

/** How far past a break to look for the displaced row, which tells a move from a loss or an edit. */
const LOOK_AHEAD = 100_000;

/** Checks rows one at a time, so that a trail of any length takes the same memory. */
export class Verifier {
	private last: Anchor = { seq: 0, key_id: 0, mac: '' };
	private firstBreak: Break | null = null;
	private rowsPastBreak = 0;
	private readonly anchor: Anchor | null;

	constructor(
		private readonly keys: ChainKeys,
		anchor?: string,
		/** The row that an export says it ends with. */
		private readonly reach: number = 0,
	) {
		this.anchor = anchor ? readAnchor(keys, anchor) : null;
	}

	/** True once further rows cannot change the result. */
	get finished(): boolean {
		return this.firstBreak?.kind === 'reordered' || this.rowsPastBreak > LOOK_AHEAD;
	}

	add(row: AuditRow): void {
		const seq = this.last.seq + 1;
		if (this.firstBreak) {
			this.rowsPastBreak++;
			if (this.firstBreak.kind !== 'replaced' && this.follows({ ...row, seq })) {
				this.firstBreak.kind = 'reordered';
			}
		} else if (row.seq !== seq) {
			const missing = row.seq > seq && !this.follows({ ...row, seq });
			this.firstBreak = { seq, kind: missing ? 'missing' : 'reordered' };
		} else if (!this.follows(row)) {
			this.firstBreak = { seq, kind: 'edited' };
		} else if (seq === this.anchor?.seq && row.mac !== this.anchor.mac) {
			this.firstBreak = { seq, kind: 'replaced' };
		} else {
			this.last = row;
		}
	}

	/** For a row that cannot be read, or fails a check outside the chain. */
	addEdited(): void {
		this.firstBreak ??= { seq: this.last.seq + 1, kind: 'edited' };
	}

	result(): Verification {
		const rows = this.last.seq;
		const expected = Math.max(this.reach, this.anchor?.seq ?? 0);
		const cut: Break | null = rows < expected ? { seq: rows + 1, kind: 'cut' } : null;
		const firstBreak = this.firstBreak ?? cut;
		return {
			ok: !firstBreak,
			rows,
			firstBreak,
			tail: this.anchor && !this.firstBreak ? 'checked' : 'unchecked',
			anchor: !firstBreak && rows ? writeAnchor(this.keys, this.last) : null,
			summary: this.summary(firstBreak),
		};
	}

	private follows(row: AuditRow): boolean {
		const key = this.keys.get(row.key_id);
		// A retired key may have leaked, so it signs nothing after its successor.
		if (!key || row.key_id < this.last.key_id) return false;
		return macOf(key, this.last.mac, row) === row.mac;
	}

	private summary(broken: Break | null): string {
		if (broken) return `The audit chain is broken: row ${broken.seq} ${BREAKS[broken.kind]}.`;
		const tail = this.anchor
			? `It reaches the anchor at row ${this.anchor.seq}.`
			: 'Its tail is unchecked: rows cut from the end show only against an earlier anchor.';
		return `The audit chain is whole over ${this.last.seq} rows. ${tail}`;
	}
}
