import { questions } from '../../testkit';

export const BACKLOG = 2000;
export const LARGE_BACKLOG = 10 * BACKLOG;

const TEXT = 'I ordered a book last week and would like to know when it will be here.\n'.repeat(26);

/** Plain messages of about 2 KB, each from another sender. */
export function customerMail(first: number, count: number): Buffer[] {
	return questions(first, first + count - 1, { text: TEXT });
}
