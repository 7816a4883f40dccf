import { Problem } from '../../problem';
import { mailDigest } from '../../reply/mail-digest';
import type { ReceivedMail } from '../receive/inbox';

/** n8n pairs pinned items by position, so after new mail they belong to the next customer. */
export function assertMadeFor(mail: ReceivedMail | undefined, digests: unknown[]): void {
	const named = digests.filter((digest) => typeof digest === 'string');
	if (!mail || !named.length) return;
	const own = mailDigest(mail);
	if (named.every((digest) => digest === own)) return;
	throw new Problem(
		'otherMail',
		"This item's facts or draft were made for another mail than the one that it is paired with, so a customer would get someone else's answer. Unpin the nodes after the Inbox Trigger and run again. To keep test mail, turn on the trigger's Single Output and pin the trigger.",
	);
}
