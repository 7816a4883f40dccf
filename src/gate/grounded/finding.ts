import type { Fact } from '../../facts/fact';
import type { Piece } from './pieces';
import type { Rule } from '../rules';
import type { Span } from '../../text/tokens';

/** Something wrong with a piece of the reply, before it is put into words. */
export interface Finding {
	rule: Rule;
	/** The words at fault. */
	span: Span;
	fact?: Fact;
	/** The words of the fact that the reply lacks, or has changed. */
	expected?: string;
}

export interface Judgement {
	piece: Piece;
	findings: Finding[];
	/** The facts that the piece states, or that it comes closest to if it has findings. */
	facts: Fact[];
}
