/** What machines call themselves and their messages, in lower case. */
import { phrases } from '../phrases';

/** Local parts and display names, without their spaces, dots, hyphens and underscores. */
export const MAIL_SYSTEMS = phrases(`
	mailerdaemon, maildaemon, maildeliverysystem, maildeliverysubsystem, internetmaildelivery
	doublebounce
`);

/** Nearly always a mail server, though a person may read its mail and answer. */
export const POSTMASTERS = phrases('postmaster, mdaemon');

/** Both mail servers and people write under these. */
export const ADMINISTRATORS = phrases(`
	mailadministrator, systemadministrator, mailadmin, mailmaster, administrator, sysadmin
	admin, root, daemon, mailer, bounce, bounces, system, mailsystem, maildeliveryservice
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
	配信不能, メールエラー, 退信, 无法投递, 無法傳遞, 배달되지 않음, ei voitu toimittaa, ei voi toimittaa
	kézbesíthetetlen, nedoručené, nelivrabil, teslim edilemez, teslim edilemedi, neisporučivo
	δεν είναι δυνατή η παράδοση, не вдалося доставити
`);

/** The first words of a bounce, as common mail servers write them. */
export const BOUNCE_OPENINGS = phrases(`
	this is the mail system at, this is the postfix program, this is the qmail-send program
	this message was created automatically by mail delivery, the original message was received at
	this is an automatically generated delivery status, delivery has failed to these recipients
	delivery to the following recipient, delivery to the following recipients
	your message did not reach some or all, the following addresses had permanent
`);

export const FEEDBACK_OPENINGS = phrases(`
	this is an email abuse report, this is an authentication failure report
	this is a spf/dkim authentication-failure report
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
	automatski odgovor, samodejni odgovor, automatická odpoveď, automaatvastus, automatinis atsakymas
	automātiskā atbilde, автоматичен отговор, resposta automàtica, sjálfvirkt svar
`);

/** What a read receipt puts in front of the subject. */
export const RECEIPT_SUBJECTS = phrases(`
	read, not read, read receipt, gelesen, nicht gelesen, lesebestätigung, lu, non lu, leído, no leído
	letto, non letto, gelezen, niet gelezen, lida, lido, przeczytano, přečteno, läst, læst, lest, luettu
	прочитано, прочтено
`);

/** IBM Notes makes the subject from the absent person's name and one of these. */
export const IS_AWAY = phrases('is out of the office, ist außer haus, est absent(e)');

/** Subjects that a person may also choose. */
export const AWAY_SUBJECTS = phrases(`
	out of office, out of the office, ooo, away from my mail, away, on vacation, on holiday, on leave
	vacation, auto, abwesend, abwesenheit, außer haus, absent, absente, absence, absence du bureau
	fuera de la oficina
	fuori ufficio, fuori sede, afwezig, afwezigheid, niet aanwezig, fora do escritório, ausente
	poza biurem, frånvaro, ikke til stede, poissa, вне офиса
`);

/** What an absence note says about the mail that it answers. */
export const AWAY_PROMISES = phrases(`
	access to email, access to e-mail, access to my email, access to my e-mail, will respond, will reply
	will get back to you, for urgent, urgent matters, matter is urgent, if it is urgent
	for immediate assistance, need immediate assistance please, not be forwarded, will be read when
	nicht weitergeleitet, in dringenden fällen, en cas d'urgence, accès limité, asuntos urgentes
	acceso limitado, per urgenze, accesso limitato, dringende zaken, assuntos urgentes, w pilnych sprawach
`);

/** A first sentence in which the message says what it is. */
export const AUTOMATIC_OPENINGS = phrases(`
	this is an automatic reply, this is an automated reply, this is an automatic response
	this is an automated response, this is an auto-reply, this is an automated message
	this is an automatically generated, this message was created automatically
	dies ist eine automatische antwort, dies ist eine automatische nachricht
	dies ist eine automatische e-mail, dies ist eine automatisch, ceci est une réponse automatique
	ceci est un message automatique, esta es una respuesta automática, questa è una risposta automatica
	dit is een automatisch, esta é uma resposta automática, это автоматический ответ
`);

/** What may stand before that sentence. */
export const COURTESIES = phrases(`
	hello, hi, dear, thank you, thanks, hallo, guten tag, vielen dank, bonjour, merci, hola, gracias
	buongiorno, grazie, beste, bedankt, olá, obrigado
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
	x-mailman-version, x-list-administrivia
`);

export const CAMPAIGN_HEADERS = phrases(
	'x-campaign, x-campaign-id, x-campaignid, x-csa-complaints',
);
