// Notes, and what a model has made of them.
import { MAX_FILE_BYTES } from '../../authoring/limits';
import type { LeftReason } from '../../authoring/read-part';
import {
	type FactSource,
	type FactView,
	listLeftOut,
	listProposals,
	listSources,
	viewSource,
} from '../../flows/facts/views';
import { counted, type Html, markup } from '../../report/html';
import { link } from '../http';
import { asked, numberIn, typed, type View, type Visit } from '../visit';
import { origin, section, toCheck, validity } from './facts';
import * as part from './parts';
import { button, type Content, field, form, heading, more, note, tag, text } from './parts';

const PAGE = 50;

const KINDS: Partial<Record<FactSource['kind'], string>> = {
	typed: 'Added on the Desk',
	answer: 'From your answers',
	learn: 'From your sent mail',
	tidy: 'Tidier wordings',
};

const LEFT: Record<LeftReason, string> = {
	internal: 'Marked INTERNAL',
	staff: 'For staff only',
	heading: 'A heading',
	other: 'Nothing for customers',
	missed: 'Passed over: please check',
};

const titleOf = ({ kind, name }: FactSource): string =>
	KINDS[kind] ?? (kind === 'translate' ? `Translations (${name})` : name);

export async function importView(visit: Visit): Promise<View> {
	const rows = (await listSources(visit.run)).map(
		(source) =>
			markup`<a href="${link({ view: 'proposals', source: source.id, watch: source.isRunning && 1 })}"><div class="grow"><div class="row"><b class="grow cut"><bdi>${titleOf(source)}</bdi></b><span class="small">${part.ago(visit, source.importedAt)}</span></div>${[
				toCheck(source) > 0 && tag('warn', `${part.number(toCheck(source))} to check`),
				source.done < source.parts && tag('warn', source.isRunning ? 'Being read' : 'Not finished'),
				tag('', `${part.number(source.counts.active)} approved`),
			]}</div></a>`,
	);
	const controls = [
		field(
			'A file',
			`Text, Word, Excel, CSV or PDF, up to ${MAX_FILE_BYTES / 1e6} MB.`,
			markup`<input type="file" name="file">`,
		),
		field(
			'Or paste your notes',
			'They need not be tidy.',
			part.textarea(typed(visit, 'text'), markup`rows="5"`),
		),
		field(
			'A name, if you like',
			'Use the same name again, and only the changes are suggested.',
			markup`<input name="name" value="${typed(visit, 'name')}">`,
		),
		markup`<p class="small">The AI model reads all of it, except lines marked INTERNAL. No customer is told anything until you approve it.</p><div class="buttons">${button('import', 'Suggest facts', 'main')}</div>`,
	];
	return await section(
		visit,
		'import',
		'Import notes',
		'Facts are suggested from what you already have.',
		[
			!visit.model &&
				note('warn', 'Importing needs an AI model. In n8n, connect a Chat Model to the Desk node.'),
			form(visit, 'card', controls, true),
			rows.length > 0 && markup`<h2>Where your facts come from</h2>${part.list(rows)}`,
		],
	);
}

function proposal(visit: Visit, fact: FactView): Html {
	const { id, source, status, topic, problem } = fact;
	const isStale = status === 'stale';
	const about = markup`<span class="unseen">: ${topic}</span>`;
	return markup`<article class="card"><div class="stack sides"><div><label class="tick"><input type="checkbox" name="ticked" value="${id}"${visit.form.getAll('ticked').includes(id) && ' checked'}><b dir="auto">${topic || 'Fact'}</b></label>${text(fact.text)}${fact.link && markup`<p class="small">${fact.link}</p>`}${validity(visit, fact)}</div><div class="stack">${origin(fact)}</div></div>${[
		problem && note('warn', `Please edit this one. ${problem}`),
		isStale &&
			note('warn', 'What this fact came from has changed, so it is not used until you decide.'),
	]}<div class="buttons">${[
		status !== 'rejected' &&
			button(`approve:${id}`, [isStale ? 'Still right' : 'Approve', about], 'good'),
		markup`<a class="button" href="${link({ view: 'fact', id, source })}">Edit${about}</a>`,
		button(`refuse:${id}`, [isStale ? 'Retire' : 'Refuse', about]),
	]}</div></article>`;
}

async function proposals(visit: Visit, source: FactSource): Promise<Content> {
	const offset = part.offsetOf(visit);
	const { items, total, seen } = await listProposals(visit.run, {
		source: source.id,
		offset,
		limit: PAGE,
	});
	const { proposed, active } = source.counts;
	if (!total) {
		const words = `${counted(active, 'fact')} from here ${active === 1 ? 'is' : 'are'} approved.`;
		const next = markup`<div class="buttons"><a class="button" href="?view=facts">See your facts</a><a class="button" href="?view=try">Try a question</a></div>`;
		return source.done === source.parts && part.empty('done', 'Nothing left to check', words, next);
	}
	return form(visit, 'stack', [
		items.map((fact) => proposal(visit, fact)),
		part.pager(visit, PAGE, total > offset + PAGE),
		markup`<div class="buttons bulk">${button('approve', 'Approve ticked', 'main')}${button('refuse', 'Refuse ticked')}</div>`,
		proposed > 1 &&
			markup`<div class="card"><p>If ${proposed > items.length ? 'these and those on the other pages' : 'these'} are right, and anyone may be told them:</p><input type="hidden" name="seen" value="${seen}"><div class="buttons">${button('approve:all', `Approve all ${part.number(proposed)}`, 'main')}</div></div>`,
	]);
}

async function leftOut(visit: Visit, source: FactSource): Promise<View> {
	const offset = part.offsetOf(visit);
	const { items, total } = await listLeftOut(visit.run, source.id, { offset, limit: PAGE });
	const rows = items.map(
		({ text: line, why }) =>
			markup`<div><div class="grow">${text(line)}${tag(why === 'missed' ? 'warn' : '', LEFT[why])}</div></div>`,
	);
	const body = [
		part.back(link({ view: 'proposals', source: source.id }), 'Back'),
		heading(
			'Left out',
			markup`These lines are in no fact. If customers should know one, <a href="?view=fact">add a fact</a>.`,
		),
		rows.length > 0 && part.list(rows),
		part.pager(visit, PAGE, total > offset + PAGE),
	];
	return { tab: 'facts', title: 'Left out', body: markup`${body}` };
}

export async function proposalsView(visit: Visit): Promise<View> {
	const source = await viewSource(visit.run, asked(visit, 'source'));
	if (visit.query.has('left')) return await leftOut(visit, source);
	const { id, done, parts, isRunning, problem } = source;
	const here = { view: 'proposals', source: id };
	const top = part.back('?view=import', 'Import');

	// Nobody holds a part just before the first and between two, so the page looks twice.
	const watch = numberIn(visit.query, 'watch');
	if (done < parts && watch && (isRunning || (watch === 1 && !problem))) {
		const body = markup`${top}${heading(titleOf(source))}<div class="card"><h2>Reading your notes…</h2><progress aria-label="Progress"${done > 0 && markup` max="${parts}" value="${done}"`}></progress><p class="quiet">${parts > 1 && `${done} of ${parts} parts are done. `}It goes on if you leave this page.</p>${toCheck(source) > 0 && markup`<a href="${link(here)}">See the ${counted(toCheck(source), 'suggestion')} so far</a>`}</div>`;
		return {
			tab: 'facts',
			title: 'Reading your notes',
			body,
			refresh: link({ ...here, watch: isRunning ? 1 : 2 }),
		};
	}

	const lead = [
		toCheck(source) > 0 && `${counted(toCheck(source), 'fact')} to check. `,
		source.leftOut > 0 &&
			markup`<a href="${link({ ...here, left: 1 })}">${counted(source.leftOut, 'line was', 'lines were')} left out</a>.`,
	];
	const unfinished = isRunning
		? note(
				'',
				markup`<p>Still reading: ${done} of ${parts} parts are done. <a href="${link({ ...here, watch: 1 })}">Watch</a></p>`,
			)
		: form(
				visit,
				'card alarm',
				markup`<h2>The reading stopped early</h2><p>${problem} ${done > 0 && `${done} of ${parts} parts are done and kept.`}</p><div class="buttons">${button(`goOn:${id}`, 'Go on reading', 'main')}</div>`,
			);
	const body = [
		top,
		heading(titleOf(source), lead),
		done < parts && unfinished,
		await proposals(visit, source),
		form(
			visit,
			'stack',
			more(
				'Remove all of this',
				markup`<p>Its ${counted(source.counts.active, 'approved fact')}, the suggestions and the notes themselves are deleted for good.</p><div class="buttons">${button(`removeSource:${id}`, 'Remove for good', 'danger')}</div>`,
			),
		),
	];
	return { tab: 'facts', title: 'Check facts', body: markup`${body}` };
}
