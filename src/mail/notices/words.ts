/** What machines call themselves and their messages, in lower case. */
import { phrases } from '../phrases';

/** Local parts and display names, without their spaces, dots, hyphens and underscores. */
export const MAIL_SYSTEMS = phrases(`
	mailerdaemon, maildaemon, maildeliverysystem, maildeliverysubsystem, internetmaildelivery
	doublebounce
`);

/** Both mail servers and people write under these. */
export const ADMINISTRATORS = phrases(`
	postmaster, mailadministrator, systemadministrator, mailadmin, mailmaster, administrator, sysadmin
	admin, root, daemon, mailer, bounce, bounces, system, mailsystem, maildeliveryservice, mdaemon
`);

export const NO_REPLY = phrases(`
	noreply, noreplies, donotreply, dontreply, donotrespond, noresponse, autoreply, autoresponder
	nepasrepondre, nichtantworten, keineantwort, noresponder, nocontestar, nonrispondere, naoresponda
	naoresponder, nieodpowiadaj, nietbeantwoorden, svarainte, ikkesvar, neodpovidejte
`);

/** A no-reply sender that points at one of these in its own domain is no web form. */
export const DESKS = phrases('support, help, info, service, contact, hello, sales, billing, team');

/** Words for mail that did not arrive. People use them too, so none is enough alone. */
export const FAILURE = phrases(`
	undeliverable, undelivered, not delivered, not be delivered, n't be delivered, n't delivered
	unable to deliver, not deliver, non-delivery, nondelivery, non delivery, delivery fail, failure notice
	failure delivery, failed delivery, delivery has failed, delivery status, delivery report, delivery error
	delivery notification, delivery problem, delivery delay, delayed mail, returned mail, mail returned
	returning message, mail failure, mail system error, permanent error, permanent failure, fatal error
	could not send, could not be sent, did not reach, user unknown, unknown user, no such user
	invalid recipient, mailbox full, mailbox is full, over quota, quota exceeded, message rejected
	error sending, unzustellbar, nicht zugestellt, non remis, non distribué, échec de la remise
	no se puede entregar, no entregado, non recapitabile, mancato recapito, onbestelbaar, niet bezorgd
	não entregue, não é possível entregar, nie można dostarczyć, niedostarczon, nedoručiteln, olevererbart
	kan ikke leveres, не доставлено, не удается доставить, недоставленное, 配信できません, 送信できません
	配信不能, メールエラー, 退信, 无法投递
`);

/** Subject prefixes that only software writes. */
export const AUTOMATIC_SUBJECTS = phrases(`
	automatic reply, automatic response, automated reply, automated response, auto reply, auto-reply
	autoreply, auto response, auto-response, autoresponse, out of office autoreply, out of office reply
	automatische antwort, abwesenheitsnotiz, réponse automatique, respuesta automática, risposta automatica
	automatisch antwoord, resposta automática, odpowiedź automatyczna, automatyczna odpowiedź, autosvar
	automatiskt svar, automatisk svar, automaattinen vastaus, automatická odpověď, automatikus válasz
	otomatik yanıt, răspuns automat, αυτόματη απάντηση, автоматический ответ, автоответ
	автоматична відповідь, 自動応答, 自動返信, 自动回复, 自动答复, 自動回覆, 자동 회신, 자동 응답
`);

/** Subjects that a person may also choose. */
export const AWAY_SUBJECTS = phrases(`
	out of office, out of the office, ooo, away from my mail, away, on vacation, on holiday, on leave
	vacation, auto, abwesend, abwesenheit, außer haus, absent, absente, absence, fuera de la oficina
	fuori ufficio, fuori sede, afwezig, afwezigheid, niet aanwezig, fora do escritório, ausente
	poza biurem, frånvaro, ikke til stede, poissa, вне офиса
`);

/** What an absence note says about the mail that it answers. */
export const AWAY_PROMISES = phrases(`
	limited access to, no access to, will respond, will reply, will get back to you, for urgent
	urgent matters, is urgent, immediate assistance, not be forwarded, will be read when
	nicht weitergeleitet, in dringenden fällen, en cas d'urgence, accès limité, asuntos urgentes
	acceso limitado, per urgenze, accesso limitato, dringende zaken, assuntos urgentes, w pilnych sprawach
`);

/** A first sentence in which the message says what it is. */
export const AUTOMATIC_OPENINGS = phrases(`
	this is an automatic reply, this is an automated reply, this is an automatic response
	this is an automated response, this is an auto-reply, this is an automated message
	this is an automatically generated, this message was created automatically
	dies ist eine automatische antwort, dies ist eine automatisch, ceci est une réponse automatique
	ceci est un message automatique, esta es una respuesta automática, questa è una risposta automatica
	dit is een automatisch, esta é uma resposta automática, это автоматический ответ
`);

export const BOUNCE_HEADERS = phrases('x-failed-recipients, x-ms-exchange-message-is-ndr');

export const FEEDBACK_HEADERS = phrases(
	'x-hmxmroriginalrecipient, x-apple-unsubscribe, feedback-type',
);

export const AUTO_REPLY_HEADERS = phrases(`
	x-autoreply, x-autorespond, x-autoresponder, x-auto-reply, x-autoreply-from, x-mail-autoreply
	x-vacation, x-vacation-message, x-qq-auto-reply, x-gmail-auto-reply
`);

export const LIST_HEADERS = phrases(`
	list-id, list-unsubscribe, list-post, list-help, mailing-list, x-mailing-list, x-ml-name, x-mlserver
	x-mailman-version, x-list-administrivia, x-campaign, x-campaign-id, x-campaignid, x-csa-complaints
`);
