// From a request to a response. Nothing of a mailbox is read before the login has been checked.
import { openDesk } from '../flows/desk/open';
import { readStoredMail } from '../flows/desk/mail';
import { noteLook } from '../flows/desk/owner-mail';
import { auditFailure } from '../flows/run';
import { Problem } from '../problem';
import { act } from './actions';
import { type DeskRequest, type DeskResponse, download, page, redirect, withCookie } from './http';
import {
	type Door,
	findLogin,
	hasToken,
	isFromElsewhere,
	type Login,
	logIn,
	logOut,
} from './login';
import { activityView, decisionsView } from './views/activity';
import { factsView, factView, missingView, tryView } from './views/facts';
import { importView, proposalsView } from './views/import';
import { loginPage, messagePage } from './views/outside';
import { deskPage } from './views/layout';
import { mailView } from './views/mail';
import { asideView, waitingView } from './views/waiting';
import { wordsOfProblem } from './views/words';
import { asked, numberIn, type View, type Visit } from './visit';

export interface Desk extends Door, Pick<Visit, 'timeZone' | 'model'> {
	notify?: string;
}

const VIEWS = new Map<string, (visit: Visit) => Promise<View>>([
	['aside', asideView],
	['facts', factsView],
	['fact', factView],
	['proposals', proposalsView],
	['import', importView],
	['missing', missingView],
	['try', tryView],
	['activity', activityView],
	['decisions', decisionsView],
]);

const NOTHING = new URLSearchParams();

export async function respond(desk: Desk, request: DeskRequest): Promise<DeskResponse> {
	const { form, query } = request;
	if (form && isFromElsewhere(request))
		return page(messagePage('This form came from another site, so nothing was done.'), 403);
	if (form?.has('password')) return await enter(desk, request, form);

	const login = await findLogin(desk, request);
	if (!login && !form) return page(loginPage());
	if (!login || (form && !hasToken(desk, login, form)))
		return page(loginPage('ended', form ?? NOTHING), 403);
	if (form?.get('do') === 'logOut')
		return withCookie(redirect('?'), await logOut(desk, request, login));

	return await inside(desk, login, query, form ?? NOTHING, async (visit) => {
		if (form) return await change(visit, request);
		if (!query.has('file')) return await show(visit);
		const { files } = await readStoredMail(visit.run, asked(visit, 'mail'));
		const file = files[numberIn(query, 'file') - 1];
		if (file) return download(file.name, file.content);
		throw new Problem('noAttachment', 'This file cannot be fetched. Look in your mail program.');
	});
}

/** What was typed before the login comes back in its fields, and is not acted on. */
async function enter(
	desk: Desk,
	request: DeskRequest,
	form: URLSearchParams,
): Promise<DeskResponse> {
	const kept = new URLSearchParams(form.get('kept') ?? '');
	const given = { name: form.get('user') ?? '', password: form.get('password') ?? '' };
	const entered = await logIn(desk, request, given);
	if (typeof entered === 'string')
		return page(loginPage(entered, kept, given.name), entered === 'wrong' ? 401 : 429);
	const response = kept.size
		? await inside(desk, entered.login, request.query, kept, (visit) =>
				show(
					visit,
					'Nothing was sent or saved while you were logged out. Please press the button again.',
				),
			)
		: redirect(`?${request.query}`);
	return withCookie(response, entered.cookie);
}

async function inside(
	{ run: named, people, url, notify, timeZone, model }: Desk,
	{ person, token }: Login,
	query: URLSearchParams,
	form: URLSearchParams,
	work: (visit: Visit) => Promise<DeskResponse>,
): Promise<DeskResponse> {
	try {
		const run = { ...(await openDesk(named, { url, notify })), person };
		const names = people.map(({ name }) => name);
		return await work({ run, names, token, query, form, timeZone, model });
	} catch (error) {
		await auditFailure(named, 'desk.view', error);
		if (!(error instanceof Problem)) throw error;
		return page(
			messagePage(wordsOfProblem(error), form),
			error.code === 'unknownMessage' ? 404 : 503,
		);
	}
}

async function change(visit: Visit, request: DeskRequest): Promise<DeskResponse> {
	try {
		const result = await act(visit, request);
		if (typeof result === 'string') return redirect(result);
		return 'tab' in result ? page(await deskPage(visit, result)) : result;
	} catch (error) {
		if (!(error instanceof Problem)) throw error;
		await auditFailure(visit.run, 'desk.decide', error);
		return { ...(await show(visit, wordsOfProblem(error))), status: 422 };
	}
}

async function show(visit: Visit, problem?: string): Promise<DeskResponse> {
	const viewOf = visit.query.has('mail')
		? mailView
		: (VIEWS.get(asked(visit, 'view')) ?? waitingView);
	const view = await viewOf(visit);
	// A page that reloads by itself may lie open with nobody in front of it.
	if (!view.refresh) await noteLook(visit.run);
	return page(await deskPage(visit, view, problem));
}
