import { baseAddress, domainOf } from './address';
import { ADDRESS, findAddressField, SEARCHED_CHARS, shareName } from './form-fields';
import { parseAddresses } from './head';
import { onFirstUse } from './libraries';
import type { ReadOptions } from './message';
import { Headers } from './mime/headers';
import { leavesOf } from './mime/part';
import { isAutoReply, isGenerated } from './notices/auto-replies';
import { bulkSigns } from './notices/lists';
import { asksQuestion } from './notices/opening';
import { isBounce, isFeedbackReport, type Candidate } from './notices/reports';
import { isMailSystem, isNoReply, isOwn } from './notices/senders';
import { DESKS } from './notices/words';
import { fieldIn, isForwardTitle } from './quotes/message-head';
import { threadRole } from './quotes/thread-role';

type Relay = Pick<Candidate, 'relayed' | 'hasVisitor'>;

const FORM: Relay = { relayed: 'webForm', hasVisitor: true };
const WEB_SERVER =
	/^(wordpress|www|www-data|apache|nginx|website|(web|contact|kontakt)?-?(forms?|formular))@/i;
/** Where a provider that puts its own account into From keeps what stood there. */
const ORIGINAL_FROM = ['x-google-original-from', 'x-original-from', 'x-original-sender'];

/** Whether a reply to From would miss the person who wrote the text. */
export function findRelay(candidate: Candidate, options: ReadOptions): Relay {
	if (isForward(candidate, options)) return { relayed: 'forward' };
	const form = findForm(candidate, options);
	const isReport =
		(form.relayed || form.hasVisitor) && (isBounce(candidate) || isFeedbackReport(candidate));
	return isReport ? {} : form;
}

function findForm(candidate: Candidate, options: ReadOptions): Relay {
	const { root, head, ownText } = candidate;
	const { from } = head;
	const known = [from, ...head.to, ...head.cc].map(({ address }) => baseAddress(address));
	const isDesk = (address: string): boolean => DESKS.includes(address.split('@')[0]);
	const isOther = (address: string): boolean =>
		!known.includes(address) &&
		![isNoReply, isMailSystem, isOwn].some((is) => is({ address }, options)) &&
		!(isDesk(address) && isSameSite(address, from.address));
	const othersIn = (...names: string[]): string[] =>
		names
			.flatMap((name) => parseAddresses(root.headers.get(name)))
			.slice(0, 5)
			.map(({ address }) => baseAddress(address))
			.filter((address) => address && isOther(address));
	const isSite = onFirstUse(
		() =>
			isNoReply(from) ||
			isOwn(from, options) ||
			WEB_SERVER.test(from.address) ||
			isScripted(root.headers),
	);
	const isVisitor = (it: string): boolean =>
		isOther(it) && (isSite() || !shareName(it, from.address));
	// A service that sends forms may add one of these, but a newsletter has more.
	const isMailing = onFirstUse(
		() => !/^(list-unsubscribe|precedence|)$/.test(bulkSigns(candidate, options).join()),
	);
	// Receipts, newsletters and absence notes name a desk or a colleague. A marketplace's alias has digits.
	const mayBeStaff = (address: string): boolean =>
		isMailing() ||
		isAutoReply(candidate) ||
		(isDesk(address) && !asksQuestion(ownText)) ||
		(isSameSite(address, from.address) && !/\d/.test(address.split('@')[0]));

	if (othersIn(...ORIGINAL_FROM).some(isVisitor) && !isMailing()) return FORM;
	if (head.references.length > 0 || threadRole(head) === 'forward') return {};
	const field = findAddressField(candidate, isVisitor);
	if (field && (isSite() || !field.isSenders) && (field.isFormLike || !mayBeStaff(field.address)))
		return FORM;
	const replyTo = othersIn('reply-to');
	if (replyTo.length > 0) return { hasVisitor: !replyTo.every(mayBeStaff) };
	return WEB_SERVER.test(from.address) && threadRole(head) === 'first'
		? { relayed: 'webForm' }
		: {};
}

function isScripted(headers: Headers): boolean {
	return (
		isGenerated(headers) ||
		/php/i.test(headers.get('x-mailer')) ||
		headers.has('x-php-originating-script')
	);
}

/** "mail.shop.example" and "shop.example" are one site. */
function isSameSite(one: string, other: string): boolean {
	const siteOf = (address: string): string | undefined =>
		/[^.]+(?:\.[^.]{2,3}(?=\...$))?\.[^.]+$/.exec(domainOf(address).slice(-255))?.[0];
	return siteOf(one) === siteOf(other);
}

function isForward({ root, head, ownText }: Candidate, options: ReadOptions): boolean {
	const text = ownText.slice(0, SEARCHED_CHARS);
	const role = threadRole(head);
	const isOther = (field: string): boolean => {
		const address = ADDRESS.exec(field)?.[0].toLowerCase() ?? '';
		return address !== head.from.address.toLowerCase() && !isOwn({ address }, options);
	};
	const attached = leavesOf(root).find(({ type }) => type === 'message/rfc822');
	if (attached && (role === 'forward' || !text) && !root.params['report-type']) {
		return isOther(new Headers(attached.content.subarray(0, SEARCHED_CHARS)).get('from'));
	}
	const lines = text.split('\n');
	const start = role === 'forward' ? 0 : lines.findIndex(isForwardTitle);
	const fields =
		start < 0 ? [] : lines.slice(start).map((line) => fieldIn(line.replace(/^[> ]+/, '')));
	const author = fields.find((field) => field?.kind === 'from');
	return author !== undefined && isOther(author.value);
}
