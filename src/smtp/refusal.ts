import type { Login, Server } from '../account/account';
import { Outage } from '../account/connection-problem';
import { loginRefused } from '../account/login';
import { isThrottling, throttled } from '../account/throttle';
import { scrubSubject } from '../audit/masking/scrub-text';
import type { Problem } from '../problem';

/**
 * What a refusal is about. A `quota` lifts by itself, and one about the `sender` needs the owner;
 * both would meet every other reply too, so neither is this message's fault.
 */
export type RefusalCause = 'quota' | 'sender' | 'message';

/** Providers share few status codes: Microsoft's 5.2.0 stands for any failure to submit. */
const QUOTA = [
	/^\d{3}[ -]5\.(?:4\.5|1\.90|7\.23[23])\b/,
	/SubmissionQuotaExceeded/i,
	/\b(?:daily|hourly|sending|send|sender|outgoing|outbound|relay)(?: \w+){0,2} (?:quota|limit)/i,
	/\b(?:messages|e?-?mails|recipients) (?:per|an?) (?:day|hour|minute)/i,
	/too many (?:messages|e?-?mails)|rate.?limit/i,
];
const SENDER = [
	/^530\b|^\d{3}[ -]5\.(?:1\.[78]|7\.60)\b/,
	/SendAsDenied|OutboundSpam|Submission\.Exception:(?:QuotaExceeded|AccountSuspended)/i,
	/sender (?:address )?(?:is )?(?:rejected|denied|not allowed)|not owned by|not allowed to send/i,
	/verified sender|(?:address|domain) is not verified/i,
];
/** The recipient's mailbox is full, or gets too much. */
const RECIPIENT = /^\d{3}[ -][45]\.2\.[12]\b/;
/** MAIL FROM also carries the message's size, and its need for UTF-8. */
const MESSAGE = /^552\b|^\d{3}[ -]5\.(?:3\.4|2\.3|6\.\d+)\b/;

export function causeOfRefusal(command: string | undefined, response: string): RefusalCause {
	// Servers repeat the recipient's address, whose words must not be able to stop other replies.
	const words = response.slice(0, 2000).replace(/<[^>]*>|\S*@\S*/g, '');
	const says = (patterns: RegExp[]): boolean => patterns.some((pattern) => pattern.test(words));
	if (command === 'RCPT TO' && RECIPIENT.test(words)) return 'message';
	if (says(QUOTA)) return 'quota';
	if (!words.startsWith('5')) return 'message';
	return says(SENDER) || (command === 'MAIL FROM' && !MESSAGE.test(words)) ? 'sender' : 'message';
}

export function authProblem(server: Server, login: Login, answer: string): Problem {
	if (isThrottling(answer)) return throttled(server, answer);
	if (answer.startsWith('4')) {
		const { message } = loginRefused(server, answer, 'It cannot check logins just now.');
		return new Outage('unreachable', message);
	}
	// Microsoft gives 5.7.139 for a wrong password too.
	if (answer.includes('5.7.139') && !/credentials were incorrect/i.test(answer)) {
		const advice = /basic auth/i.test(answer)
			? 'It takes no password over SMTP. Use the Safe Reply Microsoft OAuth2 credential.'
			: 'SMTP AUTH is switched off for this mailbox or its organization. An administrator can switch on Authenticated SMTP for the mailbox in the Microsoft 365 admin center; security defaults and access policies can block it too.';
		return loginRefused(server, answer, advice, 'smtpAuthDisabled');
	}
	if ('accessToken' in login && /\b5\.7\.3\b/.test(answer)) {
		const advice =
			'A shared mailbox cannot log in to SMTP: enter the account that signed in as SMTP User in the credential. Otherwise sign in again.';
		return loginRefused(server, answer, advice);
	}
	return loginRefused(server, answer);
}

export function greetingRefused({ host, clientName }: Server, answer: string): Outage {
	return new Outage(
		'greetingRefused',
		`The SMTP server ${host} refused our greeting${clientName ? ` as ${clientName}` : ''} (${scrubSubject(answer)}). If it lasts, enter a domain that the server knows as yours under SMTP Greeting Name in the credential.`,
	);
}
