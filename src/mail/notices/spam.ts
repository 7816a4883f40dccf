import { SUBJECT_TAGS } from '../quotes/thread-role';
import type { Candidate } from './reports';

/** A filter's header, and the value that means spam. Those of a sending server have other names. */
const VERDICTS: [name: RegExp, spam: RegExp][] = [
	[
		/^x-(?!out|old|orig)(?:.*-)?spam(?:-?(?:flag|status|verdict|check))?$/,
		/^(?:yes|true|spam|fail)/i,
	],
	[/^x-(?:bogosity|dspam-result)$/, /^(?:yes|spam)/i],
	[/^x-spamd-result$/, /^\w+: true/i],
	[/^x-rspamd-action$/, /^(?:add.header|rewrite.subject|quarantine|reject)/i],
	[/^x-ms-exchange-organization-scl$/, /^[5-9]/],
	[/^x-forefront-antispam-report$/, /^(?!.*DIR:OUT).*\b(?:SCL:[5-9]|SFV:(?:SPM|SKS|SKB|BLK))/],
	[/^x-microsoft-antispam-mailbox-delivery$/, /\bdest:J/],
];
/** From 6 on, Rspamd and SpamAssassin both say spam. Exim's whole numbers are tenths. */
const HIGH_SCORE = /^(?:(?:[6-9]|[1-9]\d+)\.\d|[*+]{6})/;
const SCORES = ['x-spam-score', 'x-rspamd-score', 'x-spam-level', 'x-spamd-bar'];
const TAG = String.raw`[[({*]+ ?(?:(?:suspected|possible|probable|likely) )?spam(?:-?verdacht)?[\s\d.,:?!/]{0,12}[\])}*]`;
const TAGGED_SUBJECT = new RegExp(`^${SUBJECT_TAGS}${TAG}`, 'i');

/** The topmost header of each name is the last server's. A score counts where no filter gave a verdict. */
export function isMarkedAsSpam({ root: { headers }, head }: Candidate): boolean {
	if (TAGGED_SUBJECT.test(head.subject) || /^SPAM: /.test(head.subject)) return true;
	const verdicts = [...new Set(headers.fields.map(({ name }) => name))].flatMap((name) => {
		const spam = name.startsWith('x-') && VERDICTS.find(([known]) => known.test(name))?.[1];
		return spam ? [spam.test(headers.get(name))] : [];
	});
	if (verdicts.length > 0) return verdicts.includes(true);
	return SCORES.some((name) => HIGH_SCORE.test(headers.get(name)));
}
