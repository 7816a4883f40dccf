const KIND = /^[A-Za-z]{0,30}Error$/;
const SYSTEM_CODE = /^E[A-Z_]{2,40}$/;
/** The file and line that end a frame of a stack trace. */
const FRAME = /^\s+at .*[\\/]([\w.-]+\.[cm]?[jt]s:\d+):\d+\)?$/gm;

/**
 * Says what kind of exception it was and where it arose. Its own text is left out: it may quote
 * the mail, and no pattern removes a name.
 */
export function describeFault(error: unknown): string {
	const { name = '', message = '', code = '', stack = '' } = Object(error) as NodeJS.ErrnoException;
	const trace = String(stack).replace(String(message), '');
	const places = [...trace.matchAll(FRAME)].slice(0, 3).map(([, place]) => place);
	const clues = [KIND.test(name) && name, SYSTEM_CODE.test(code) && code, ...places];
	const known = clues.filter(Boolean).join(', ') || 'no details';
	return `Safe Reply met an unexpected fault (${known}). Its text is withheld, since it may quote mail. If it happens again, report it with this message.`;
}
