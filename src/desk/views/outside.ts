// The pages that show nothing of a mailbox.
import { MINUTE } from '../../duration';
import { type Html, markup } from '../../report/html';
import { BLOCKED_FOR } from '../login';
import { document } from './layout';
import { type Content, field, heading, icon } from './parts';

const REFUSALS = {
	wrong: 'That name or password is not right.',
	blocked: `There have been too many wrong tries. Please wait ${BLOCKED_FOR / MINUTE} minutes.`,
	ended: 'Your login has ended, so nothing was sent or saved. Please log in again.',
};

function keptText(form?: URLSearchParams): Content {
	const text = form?.get('text');
	return (
		text &&
		field('What you typed is kept', '', markup`<textarea readonly dir="auto">\n${text}</textarea>`)
	);
}

/** `typed` is the form that was sent without a login. */
export function loginPage(
	refusal?: keyof typeof REFUSALS,
	typed?: URLSearchParams,
	name: string = '',
): Html {
	const kept = new URLSearchParams(typed);
	kept.delete('token');
	return document(
		'Log in',
		markup`<main class="door">${icon('desk')}${heading('Your Desk', 'Log in to see the mail that waits for you.')}
${refusal && markup`<p class="note bad" role="alert">${REFUSALS[refusal]}</p>`}
<form method="post" class="card">${[
			field(
				'Name',
				'',
				markup`<input name="user" value="${name}" autocomplete="username" autocapitalize="none" required>`,
			),
			field(
				'Password',
				'',
				markup`<input name="password" type="password" autocomplete="current-password" required>`,
			),
			kept.size > 0 && markup`<input type="hidden" name="kept" value="${kept.toString()}">`,
		]}<button class="main">Log in</button></form>${keptText(typed)}</main>`,
	);
}

export function messagePage(message: string, typed?: URLSearchParams): Html {
	return document(
		'That did not work',
		markup`<main class="door">${icon('desk')}${heading('That did not work')}<p class="note bad" role="alert">${message}</p>${keptText(typed)}<a class="button" href="?">Open the Desk</a></main>`,
	);
}
