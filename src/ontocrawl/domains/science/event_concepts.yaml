concepts:
  call:
    [call for paper, call for contribution, call for submission, call for abstract, call for participation, cfp,
     call for extended abstract, call for chapter, call for book chapter, call for poster, call for talk,
     call for presentation, call for proposal, call for speaker, callforpaper]
  call_page: [call, calls, cfp, call for paper, callforpaper, call for contribution, contribute, call for abstract, call for submission]
  workshop: [workshop, ws]
  conference:
    [conference, conf, symposium, symposia, congress, annual meeting, convention, unconference,
     "!conference cent*", "!convention cent*", "!congress cent*", "!conference hall", "!conference room", "!conference hotel"]
  other_meeting: [tutorial, summer school, winter school, spring school, seminar, colloquium, challenge, competition, contest, hackathon, meeting, summit, forum, special session, retreat, developer festival, barcamp, theory day, research day, doctoral school, autumn school]
  gathering: [meeting, summit, forum, colloquium, days, developer festival]
  special_issue: [special issue, special section, theme issue, thematic issue, topical collection, special theme]
  journal: [journal, transactions, letters]
  magazine: [magazine]
  book: [book chapter, chapter proposal, edited book, edited volume, call for chapter, handbook]
  this_event: [this congress, the congress will, this colloquium]
  edition_word: [international, annual, european, joint, first, second, third, fourth, fifth, ieee, acm, asian]
  scholarly:
    [paper, submission, proceedings, program committee, programme committee, keynote, researchers, abstract, poster,
     invited talk, invited speaker, peer review, talks, steering committee, academia, universit*, publication, phd,
     professor, scientists]

  name_ends:
    [call for paper, call for contribution, call for participation, call for submission, call for abstract, cfp,
     conference name, at the, included in, welcome to, to take place, in conjuction with, in conjunction with, co-located with, colocated with, collocated with, held in, held at, to be held,
     will be held, website of, web site of, homepage of, home page of, affiliated with, as part of, organized by, sponsored by]
  host_words:
    [co-located with, colocated with, collocated with, co-located at, colocated at, co-located, in conjunction with,
     conjunction with, conjuction with, in conj. with, affiliated with, affiliated to, as part of, part of,
     in association with, associated with, satellite of, satellite event of, satellite workshop of, satellite to, held with,
     held at, held during, hosted at, workshop at, workshops at, workshop of, included in, tutorial at, alongside,
     together with, jointly with, joint with, takes place at, take place at]
  at: [at]
  satellite: [satellite]
  past: [previous, past, last year, former, earlier, prior, history, was held, were held, editions, related, archive, took place, was realized, was organized, was organised, successfully organized, successfully organised, founded, follows our, after the success]
  last_time: [last year, previous edition, last edition, next edition]
  next_time: [next edition, next year, see you in]
  side_event: [precede*, followed by, doctoral school, pre-conference, satellite, excursion, banquet, sister event, sister workshop, sister conference]
  update: [update, updated, posted]
  template_name: [bootstrap, template, theme, html5 up, your awesome title, untitled, wordpress]
  held: [will be held, to be held, will take place, takes place, take place, taking place, is held, held on, held in, held at, will be hosted, will run, join us, be organized]
  invites: [invites, is a, is the, aims, solicits, seeks, brings, will, welcomes]
  sponsor: [ieee, acm, ifip, usenix, springer, lncs, elsevier, nsf, ceur, pdf, latex, usa, uk, cfp, faq, aoe, utc, gmt, cet, cest, pst, pdt, est, edt, ai, ml, nlp, cvf, rsj, siam, sigplan, sigsoft, sigmod, isbn, issn, covid, tba, tbd, html, new, news, home, mit, cmu, phd, llm, llms, iot, pc, url, am, pm, zoom, doi]
  large_conference:
    [aaai, aamas, acl, acsac, aistats, asplos, bmvc, caise, cav, ccs, cdc, chi, cikm, coling, colm, colt, corl, cscw, cvpr, dac,
     dsn, eacl, ecai, eccv, ecir, ecml, ecoop, edbt, emnlp, esec, esorics, eswc, etaps, euro-par, eurosys, floc, fse, gecco,
     globecom, hipeac, hpca, hri, icaps, icassp, icc, iccv, icdcs, icde, icdm, icfp, iclr, icml, icra, icse, icsme, ijcai,
     infocom, interspeech, ipdps, iros, isca, iswc, kdd, lics, lrec, miccai, mlsys, mobicom, mobisys, naacl, ndss, neurips,
     nips, nsdi, oopsla, osdi, percom, pkdd, pldi, popl, ranlp, recsys, ro-man, rss, rtss, saner, siggraph, sigcomm, sigir,
     sosp, splash, uai, ubicomp, uist, vldb, wacv, wsdm]
  online: [online, virtual, virtually, fully remote, zoom]

  dates_heading: [important date, key date, dates, deadline, timeline, important deadline, schedule, calendar]
  event_date:
    [workshop, conference, symposium, congress, event, meeting, tutorial, workshop date, workshop day, conference date,
     main conference, when]
  date_label: [date, dates, when, time]
  submission:
    [submission*, submit*, should be sent, please send, paper due, papers due, manuscript*, deadline, dead line, due date,
     contributions due, due, cfp close*, cfp is closing, cfp end*, call close*, closing date, talk proposal]
  paper_word: [paper, full paper, manuscript, regular paper, research paper, full submission, article, contribution]
  abstract_word: [abstract, paper registration, intent*, register paper, pre-registration]
  extended_to: [extended to, extended until, extended till, postponed to, moved to, prolonged till, prolonged until, prolonged to, pushed to, pushed back to]
  extended: [extended, now due, extension, new deadline, final deadline, firm, hard deadline, updated, postponed, prolonged]
  put_off:
    [extended, extension, postponed, prolonged, pushed back, now due, new deadline, new submission deadline,
     "!extended abstract", "!extended version", "!extended paper"]
  now_due: [is the new deadline, is the extended deadline]
  opening: [first day, "!open until", "!open till", "!open through", open, opens, opening, start, starts, begin, begins, launch*, released, release, available, announce*, first call, call for paper, site is]
  notification:
    [notif*, acceptance, accept/reject, authors notified, results to authors, reviews released, results announced,
     will inform, let you know, know the outcome, hear back, hear from us, expect an answer]
  decision: [decision, results, accepted]
  final: [final, revised]
  by_then: [before, by, no later than, not later than, until, till, closes]
  camera_ready:
    [camera*, final version, final paper, final manuscript, final cop*, final submission, final draft, final full paper,
     final revised, final accepted, proceedings version, print ready, publication ready, accepted papers due,
     revised version, revised paper, revised manuscript, accepted manuscript, proceedings paper, final material, final chapter]
  other_deadline:
    [registration, register, early bird, early-bird, poster, demo*, tutorial, proposal, travel, grant, scholarship, visa,
     hotel, rebuttal, response, review, reviews, reviewing, reviewer, artifact, artefact, supplement*, video, slides,
     doctoral, late-breaking, late breaking, shared task, challenge, competition, panel, special session, fast track,
     fast-track, commitment, award, nomination, payment, fee, work-in-progress, work in progress, wip, industr*,
     post-proceedings, post proceedings, journal, special issue, publication, non-archival, application, exhibit*, accommodation,
     "!call for proposal", "!talk proposal"]
  announcing: [was extended, has been, have been, is extended, are extended, have extended, are now, is now, now open, is open, were sent, is out, are out, deadline extended, date extended]
  society: [association, society, university, institute, foundation, council, centre, center, department]
  time_word: [time, timezone, time zone]
  all_online: [no longer be held, fully virtual, all-virtual, entirely virtual, fully online, entirely online, held online, held virtually, virtual event, online event, virtual workshop, virtual conference, online conference, online workshop, moved online, take place virtually, take place online, online only]
  hybrid: [hybrid, in person, in-person, on-site, onsite]
  stamp: [last updated, last modified, updated on, posted, copyright, last update, published on, written by, news]
  place_label: [venue, location, where, place, held in, held at, take place in, take place at, takes place in, hosted in]

  organizers:
    [organizer, organiser, organizing committee, organising committee, organization committee, organisation committee,
     organization, organisation, organized by, organised by, chair, co-chair, cochair, program chair, programme chair,
     program co-chair, programme co-chair, program committee chair, programme committee chair, program committee co-chair,
     programme committee co-chair, technical program committee chair, technical program committee co-chair, pc chair,
     pc co-chair, tpc chair, tpc co-chair, organizing team, organising team, local committee, local arrangement,
     local organizing committee, organizing commission, publicity, convener, convenor, convened by, planning committee,
     our team, the team, directors, coordinators, presenters, instructors, organizing, organising, vice-chairman, chairman]
  committee:
    [program committee, programme committee, technical program committee, technical programme committee, pc, tpc, pc member,
     scientific committee, scientific commission, technical committee, reviewers, review committee, reviewing committee,
     program comittee, program commitee, programm committee, programme commitee]
  speakers:
    [speaker, keynote, invited talk, invited speaker, keynote speaker, plenary, plenary speaker, invited lecture,
     confirmed speaker, keynote talk, keynote speech, lecturers]
  organized_by: [organized by, organised by, convened by, chaired by, co-chaired by]
  speech_by: [keynote by, keynote talk by, invited talk by, keynote speech by, keynote from, keynote speaker, invited speaker, guest speaker, talks by, lecture by, lectures by, keynotes by, will be given by, keynote is by, opening talk by, plenary by]
  editors: [editor, guest editor, editor-in-chief, editors-in-chief, editorial board]
  other_people:
    [steering committee, steering, advisory board, advisory committee, advisors, advisory, sponsor, panelist, panellist,
     panel, accepted paper, participants, session chair, moderator, out of scope, contact, volunteers, supporters, acknowledg*,
     steering committee chair, board, council, honorary, award committee, past chair, former, references, important date, external reviewer, additional reviewer, subreviewer]
  timetable: [schedule, program, programme, agenda, session, timetable]
  chair: [chair, co-chair, cochair, co-organizer, organizer, organiser]
  roles:
    [chair, co-chair, student, candidate, professor, prof, dr, phd, ph.d., postdoc, researcher, scientist, fellow, member,
     break, lunch, slides, video, talk, keynote, session, title, abstract, bio, biography, website, homepage, email, tba, tbd, tbc]
  not_submitting: [registration, register, early bird, early-bird, rebuttal, response, review, reviews, reviewer, hotel, visa, payment, travel, grant]
  lesser_limit: [extra, additional, short, references, appendix]
  event_word: [workshop, conference, symposium, congress, special issue]
  travel: [hotel, accommodation, venue, travel, visa, dinner, registration, sponsor*, local]
  topics: [topics, topic areas, areas of interest, topic of interest, list of topic]
  leads_to_subjects: [will cover, might address, may address, areas, learn about, focus on, interested in, papers on, for example, submissions on, contributions on, may include, such as, that address, among others, hear about, call for paper, call for poster, call for contribution, call for abstract]
  themes:
    [research areas, themes, scientific directions, scope, not limited to, not restricted to, following areas,
     scientific areas, following fields, following questions, research questions, following subjects, subject areas, tracks,
     following issues]
  submission_system: [easychair, openreview, hotcrp, cmt3, softconf, edas, precisionconference, linklings, conftool, manuscriptcentral, editorialmanager, equinocs, sciencesconf, papercept]
  submit_link: [submit, submission site, submission system, submission link, submission page, submission website, submission portal]
  page_word: [pages, page]
  limit_words: [up to, at most, maximum, max, limit*, not exceed*, no more than, no longer than, must be, should be]

  event_part:
    [program, programme, schedule, agenda, committee, comittee, tpc, pc, organizer, organiser, organization, organisation,
     speaker, keynote, invited, venue, location, travel, accommodation, hotel, registration, reg, submission, submit,
     important date, dates, accepted, accepted paper, papers, sponsor*, contact, attend*, local information, topics,
     session, proceedings, visa, awards, people]
  event_menu: [call for paper, cfp, committee, organizer, organiser, speaker, keynote, venue, registration, submission, important date, accepted paper, program, programme]
  scholarly_menu: [call for paper, cfp, calls, submission, submit, organizer, organiser, speaker, keynote, important date, accepted paper, program committee, programme committee, committees, proceedings, abstract]
  visitors_menu: [speaker, schedule, agenda, program, programme, venue, sponsor*, ticket, registration, register, code of conduct]
  talks: [talks, service, cv]
  event_list: [events, conferences, workshops, previous, past, editions, history, upcoming, calendar, calls for papers, deadlines, seminars, past event, event]
