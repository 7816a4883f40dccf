import { findHiddenCharacter } from '../text/hidden-characters';
import { checkValues } from '../values/check-values';
import type { Inquiry } from './inquiry';
import { MAX_MAIL_LENGTH, MAX_REPLY_LENGTH } from './limits';
import { earlierTurns } from './prompt';
import { type Reason, reason } from './reasons';
import type { OwnWords } from './review';

function plain(text: string): string {
	return text
		.normalize('NFKC')
		.toLowerCase()
		.replace(/[\s'"‘’‚“”„]+/g, '');
}

export function checkCharacters(text: string): Reason[] {
	if (text.length > MAX_REPLY_LENGTH)
		return [reason('tooLong', `a reply may have ${MAX_REPLY_LENGTH} characters.`)];
	const start = findHiddenCharacter(text);
	return start < 0 ? [] : [{ ...reason('hiddenCharacters'), start, end: start + 1 }];
}

/** What code has against a model's own words. With no `given`, all of the mail may be repeated. */
export function checkWording(wording: OwnWords, inquiry: Inquiry): Reason[] {
	const { text, cited, given, sums = [], language } = wording;
	const { mail, signature, settings } = inquiry;
	const unfit = checkCharacters(text);
	if (unfit.length) return unfit;

	const written = `${mail.subject}\n${mail.text.slice(0, MAX_MAIL_LENGTH)}`;
	const whole = plain(`${written}\n${earlierTurns(mail)}`);
	const misquoted = (given ?? []).filter((words) => !whole.includes(plain(words)));
	const faults = checkValues({
		reply: text,
		facts: [
			...cited.map((it) => [it.page, it.context, it.text, it.link].filter(Boolean).join('\n')),
			...[signature, ...(settings.signatures ?? []), ...(settings.courtesies ?? [])],
		],
		quotations: given?.filter((words) => !misquoted.includes(words)) ?? [written],
		mail: written,
		sums,
		customerName: inquiry.name?.name,
		today: inquiry.today,
		language,
		factsLanguage: inquiry.language,
	});
	return [
		...misquoted.map((words) => reason('wrongQuotation', `"${words.slice(0, 100)}"`)),
		...faults.map(({ kind, message, text: value, start }): Reason => ({
			rule: kind === 'wrongSum' ? 'wrongSum' : 'wrongValue',
			message,
			...(start !== undefined && { start, end: start + value.length }),
		})),
	];
}
