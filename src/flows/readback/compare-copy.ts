import type { Source } from '../../imap/fetch';
import { bodyOffset } from '../../mail/identity';
import { compareMessage } from '../../readback/compare-message';
import type { ApprovedMessage, CompareOptions, Difference } from '../../readback/comparison';
import { type ReadbackResult, unverified } from './result';

/** UTF-32 written as quoted-printable, with its soft line breaks: no encoding is more wasteful. */
const WORST_EXPANSION = 13;
/** For the boundaries and headers of MIME parts. */
const STRUCTURE_BYTES = 4096;

/** A copy that cannot be compared is never a match, and differs only if something shows it to. */
export async function compareCopy(
	approved: ApprovedMessage,
	copy: Source,
	options: CompareOptions,
): Promise<Omit<ReadbackResult, 'evidence'>> {
	const comparison = await compareMessage(approved, copy.raw, options);
	const isUnread = ({ kind }: Difference): boolean => kind === 'unreadable';
	if (!copy.tooLarge && !comparison.differences.some(isUnread)) return comparison;

	// Of a copy past the size limit, only the header was fetched.
	const differences = comparison.differences.filter((difference) =>
		copy.tooLarge ? ['recipients', 'subject'].includes(difference.kind) : !isUnread(difference),
	);
	const bodyBytes = Math.max(copy.size, copy.raw.length) - bodyOffset(copy.raw);
	const allowed = [approved.body, approved.html, ...(options.allowedFooters ?? [])].join('');
	if (bodyBytes > WORST_EXPANSION * Buffer.byteLength(allowed) + STRUCTURE_BYTES) {
		const detail = `The copy could not be compared, but its body of ${bodyBytes} bytes is more than the approved text can fill.`;
		differences.push({ kind: 'unreadable', detail });
	}
	const { approvedBytes } = comparison;
	return differences.length
		? { verdict: 'differs', approvedBytes, differences }
		: unverified('unreadable');
}
