import type { Mail, ReadOptions } from './message';
import { Headers } from './mime/headers';
import { leavesOf } from './mime/part';
import type { Candidate } from './notices/reports';
import { isNoReply, isOwn } from './notices/senders';
import { fieldIn, isForwardTitle } from './quotes/message-head';
import { threadRole } from './quotes/thread-role';

const SEARCHED_CHARS = 8000;
const ADDRESS = /[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+/;
const WEB_SERVER =
	/^(wordpress|www|www-data|apache|nginx|website|(web|contact|kontakt)?-?(forms?|formular))@/i;
const LABELLED_ADDRESS = new RegExp(
	String.raw`^.{0,30}(?:mail|courriel|correo|from|von|de|van|da)\b.{0,20}?(?:[:：]\s*|\n+).{0,60}?(${ADDRESS.source})`,
	'im',
);

/** Whether a reply to From would miss the person who wrote the text. */
export function findRelay(candidate: Candidate, options: ReadOptions): Mail['relayed'] {
	const { root, head } = candidate;
	const { from, replyTo } = head;
	const text = candidate.ownText.slice(0, SEARCHED_CHARS);
	const role = threadRole(head);
	const isOther = (field: string): boolean => {
		const address = ADDRESS.exec(field)?.[0].toLowerCase() ?? '';
		return address !== from.address.toLowerCase() && !isOwn({ address }, options);
	};

	if (role === 'first' && !replyTo.some(({ address }) => isOther(address))) {
		if (WEB_SERVER.test(from.address)) return 'webForm';
		const isSite =
			isNoReply(from) ||
			isOwn(from, options) ||
			/php/i.test(root.headers.get('x-mailer')) ||
			root.headers.has('x-php-originating-script');
		const visitor = isSite && LABELLED_ADDRESS.exec(text)?.[1];
		if (visitor && isOther(visitor) && !head.to.some(({ address }) => address === visitor))
			return 'webForm';
	}

	const attached = leavesOf(root).find(({ type }) => type === 'message/rfc822');
	if (attached && (role === 'forward' || !text) && !root.params['report-type']) {
		return isOther(new Headers(attached.content.subarray(0, SEARCHED_CHARS)).get('from'))
			? 'forward'
			: undefined;
	}
	const lines = text.split('\n');
	const start = role === 'forward' ? 0 : lines.findIndex(isForwardTitle);
	const fields =
		start < 0 ? [] : lines.slice(start).map((line) => fieldIn(line.replace(/^[> ]+/, '')));
	const author = fields.find((field) => field?.kind === 'from');
	return author && isOther(author.value) ? 'forward' : undefined;
}
