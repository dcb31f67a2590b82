# An event's values. The weights are first guesses: slot_model.json has the corrections that were fitted to labelled sites.

slots:
  # What it is called.
  event.name:
    type: title
    same_as: schema:name
    cut_at: [name_ends]
    least: 1.5
    on_parts: -1.5
    otherwise: site_name
    find:
      - {metadata: [Event.name, EducationEvent.name], weight: 4}
      - {in: headline, weight: 2.2}
      - {in: title, weight: 2}
      - {in: top, contains: [workshop, conference, other_meeting, special_issue], weight: 1.3}
      - {contains: [workshop, conference, special_issue], weight: 0}
      - {in: top, abbreviated: true, weight: 1}
    weigh:
      - {contains: [workshop, conference, special_issue, other_meeting], weight: 1.5}
      - {contains: [submission, notification], weight: -2}
      - {in: title, near: template_name, weight: -5}
      - {line: '^Just another ', contains: template_name, weight: -5, says: is a template's motto}
      - {contains: edition_word, weight: 0.4}
      - {is: short, weight: -1.5}
      - {is: short, unless: {contains: [workshop, conference, other_meeting]}, weight: -2.5, says: is short and names no kind of event}
      - says: names its subject
        pattern: '(?i)(?:workshop|conference|symposium|congress|tutorial|school|issue|meeting) (?:on|for|in|of) \pL'
        unless: {pattern: '^(?:\p{Ll}+ |An? \p{Ll})'}
        weight: 1.2
      - {is: numbered, weight: 0.8}
      - {repeated: 2, weight: 1}
      - {contains: event_part, weight: -0.6}
      - says: reads like a sentence
        pattern: '^\p{Ll}+ |^An? \p{Ll}|\b(?:may|must|should|can) \p{Ll}|(?i:\bchairs?\b)'
        weight: -3
      - {contains: large_conference, unless: {pattern: '(?:\S+ ){5}'}, weight: -2}
      - {abbreviated: true, weight: 1}
      - {after: host_words, weight: -3}
      - says: heads a page
        pattern: '(?i)^(?:\S+ ){0,3}(?:committee|program(?:me)?|schedule|dates?|speakers?|organi[sz]ers|venue|registration|chairs?)$'
        weight: -3
      - says: holds a date
        pattern: '(?i)(?:january|february|march|april|june|july|august|september|october|november|december) \d'
        weight: -1.5

  event.site_name:
    description: What an event without a formal name calls itself.
    type: title
    internal: true
    cut_at: [name_ends]
    on_parts: -2
    find: [{in: title, weight: 2}, {in: headline, weight: 1.2}]
    weigh:
      - {in_url: true, weight: 1}
      - {contains: [home, event_part, call_page, news, template_name], weight: -4}

  event.acronym:
    type: acronym
    same_as: schema:alternateName
    abbreviates: [name]
    goes_with: [name]
    on_parts: -1
    least: 3.2
    find:
      - {in: title, weight: 2.2}
      - {in: headline, weight: 2}
      - {in: top, weight: 1.3}
      - {metadata: ["og:site_name", "og:title"], weight: 1.5}
      - {in: navigation, weight: 1}
      - {near: [workshop, conference], weight: 0}
    weigh:
      - {is: dated, weight: 1}
      - {unless: {is: [dated, bracketed], in_url: true, in_title: true, abbreviated: true}, weight: -0.7}
      - {in_url: true, weight: 2}
      - {before: [held, invites], weight: 0.8}
      - {alone: true, in: [title, headline], weight: 1.2}
      - {contains: [workshop, conference, home], weight: -6}
      - {in: title, near: template_name, weight: -5}
      - {contains: large_conference, page_says: [workshop, other_meeting], unless: {page_headed: conference}, weight: -4}
      - {preceded_by: society, is: bracketed, unless: {is: dated}, weight: -2.5}
      - {after: host_words, weight: -3}
      - says: is a common abbreviation
        pattern: '^(?:IEEE|ACM|IFIP|USENIX|RSJ|CVF|IEEE/\w+|ACM/\w+|\w+/ACM|\w+/IEEE|USA?|UK|CFP|CfP|FAQ|AI|ML|NLP|LLMs?|PDF|IoT|HOME|NEWS?|CALL|TBA|TBD|WS|PC|TPC|PhD|CES?T|UTC|GMT|[ECMP][SD]T|AoE|AOE|Fall|Spring|Summer|Winter|SIG[A-Z]+)$'
        weight: -4

  # When and where it meets.
  event.stated_year:
    type: year
    internal: true
    least: 0.5
    prefer: latest
    find:
      - {in: url, weight: 4}
      - {in: headline, weight: 3}
      - {in: title, weight: 2.4}
      - {after: large_conference, weight: 2.6}
      - {in: top, weight: 1.8}
      - {near: [event_date, submission], weight: 0.8}
    weigh:
      - {beside: date, weight: 1}
      - {repeated: 4, weight: 0.5}

  event.dates:
    type: date
    internal: true
    completed_by: [stated_year]
    check: {in_year: stated_year}
    find:
      - {metadata: [Event.startDate + Event.endDate, EducationEvent.startDate + EducationEvent.endDate], weight: 4.5}
      - {metadata: [Event.startDate, EducationEvent.startDate], weight: 2.5}
      - {labelled: event_date, weight: 3}
      - {preceded_by: held, weight: 3}
      - {in: [top, title], weight: 2.5}
      - {labelled: date_label, weight: 2}
      - {in: navigation, is: range, weight: 1.2}
      - {under: dates_heading, is: range, weight: 1.5}
    weigh:
      - {labelled: [submission, notification, camera_ready, abstract_word], unless: {after: held, beside: place}, weight: -5}
      - {labelled: [stamp], weight: -3}
      - {beside: place, weight: 1.2}
      - {is: range, weight: 0.4}
      - {alone: true, weight: 0.5}
      - {bold: true, weight: 0.3}
      - {is: long_range, weight: -4}
      - {labelled: [decision, announcing], weight: -2}
      - {near: [past, side_event], weight: -0.8}
      - {after: update, weight: -3}
      - {is: struck, weight: -4}
      - {is: yearless, weight: -0.3}
      - {under: [past, news], weight: -1.2}
      - {labelled: conference, page_headed: workshop, unless: {labelled: workshop}, weight: -2.5}
  event.start_date: {from: dates, take: start, same_as: "schema:startDate"}
  event.year: {from: dates, take: year, otherwise: stated_year}
  event.end_date: {from: dates, take: end, same_as: "schema:endDate"}

  event.place:
    type: place
    internal: true
    goes_with: [dates]
    least: 2.3
    find:
      - {metadata: [Event.location.name, Event.location.address], weight: 3}
      - {preceded_by: held, weight: 3}
      - {labelled: place_label, weight: 2.6}
      - {in: [top, title], weight: 2}
      - {preceded_by: host_words, weight: 2}
      - {beside: date, in: [body, navigation, footer], weight: 1}
    weigh:
      - {beside: date, weight: 0.8}
      - {is: city, weight: 1.2}
      - {is: confirmed, weight: 0.5}
      - {repeated: 2, weight: 0.5}
      - {in_title: true, weight: 1}
      - {beside: person_name, unless: {beside: date}, weight: -1}
      - {in: headline, weight: 0.5}
      - {under: [organizers, committee, speakers, past, other_people], weight: -2.5}
      - {page_named: [organizers, committee, speakers, past], unless: {beside: date}, weight: -2.5}
      - {near: [past, next_time, side_event], weight: -1.5}
      - {is: struck, weight: -4}
      - {page_says: all_online, unless: {page_says: hybrid}, weight: -3}
      - {before: time_word, weight: -4}
  event.city: {from: place, take: city, same_as: "schema:location"}
  event.region: {from: place, take: region}
  event.country: {from: place, take: country}

  # A call for a journal or a book meets nowhere.
  publication_event.dates: {type: date, internal: true, find: []}
  publication_event.place: {type: place, internal: true, find: []}
  publication_event.venue: {type: organization_name, find: []}

  # Its deadlines.
  event.notification:
    type: date
    completed_by: [start_date, stated_year]
    check: {before: start_date, after: deadline, differs_from: deadline}
    goes_with: [deadline]
    find:
      - {labelled: notification, weight: 4}
      - {labelled: decision, beside: date, unless: {labelled: [camera_ready, submission]}, weight: 2.5}
    weigh:
      - &struck {is: [struck, superseded], weight: -2}
      - &listed {under: dates_heading, weight: 0.4}
      - &other {labelled: other_deadline, weight: -1.5}
      - &later {after: extended, weight: 0.8}
      - &flagged {before: extended, weight: 0.6}

  event.deadline:
    description: The main deadline for papers, after extensions.
    type: date
    completed_by: [start_date, stated_year]
    check: {before: [start_date], differs_from: [start_date]}
    postponed_by: extended_deadline
    find:
      - {labelled: submission, weight: 3.5}
      - {labelled: paper_word, under: dates_heading, weight: 2.5}
      - {labelled: abstract_word, under: dates_heading, weight: 2.5}
      - {after: by_then, near: [paper_word, abstract_word, call], weight: 2.6}
    weigh:
      - *struck
      - *listed
      - {under: [past, news], weight: -2}
      - *later
      - *flagged
      - {labelled: paper_word, weight: 0.8}
      - {labelled: [notification, camera_ready], weight: -4}
      - {labelled: abstract_word, weight: -1.5}
      - {labelled: other_deadline, weight: -2}
      - {labelled: [opening], unless: {is: range}, weight: -3}
      - {page_named: travel, weight: -2.5}

  event.extended_deadline:
    description: A new deadline for papers that a sentence announces.
    type: date
    internal: true
    completed_by: [start_date, stated_year]
    check: {before: start_date, differs_from: start_date}
    prefer: latest
    find:
      - {preceded_by: put_off, near: submission, weight: 3}
      - {before: now_due, near: submission, weight: 3}
    weigh:
      - {preceded_by: [notification, camera_ready, other_deadline], weight: -5}
      - {labelled: [notification, camera_ready, other_deadline], weight: -5}
      - {after: update, weight: -5}
      - {is: struck, weight: -5}

  event.abstract_deadline:
    type: date
    completed_by: [start_date, stated_year]
    check: {before: [start_date, deadline]}
    least: 2
    find:
      - {labelled: abstract_word, near: [submission], weight: 3.5}
      - {labelled: abstract_word, beside: date, weight: 3.5}
      - {labelled: abstract_word, under: dates_heading, weight: 3.5}
    weigh: [*struck, *listed, *other, *later, *flagged, {labelled: [notification, camera_ready, opening], weight: -4}]

  event.camera_ready:
    type: date
    completed_by: [start_date, stated_year]
    check: {after: [deadline], differs_from: [deadline]}
    goes_with: [notification]
    find:
      - {labelled: camera_ready, weight: 4}
      - {labelled: final, beside: date, unless: {labelled: [extended, notification]}, weight: 2}
    weigh: [*struck, *later, *flagged]

  event.deadlines:
    description: Every track's and round's deadline.
    type: date
    many: true
    completed_by: [start_date, stated_year]
    postponed_by: deadline
    one_page: true
    record: {track: heading, label: label, time: time, zone: zone}
    not_fields: [dates_heading, call, submission, news, home, event_word]
    check: {before: start_date}
    least: 2
    find:
      - {labelled: submission, weight: 3}
      - {labelled: [paper_word, abstract_word], under: dates_heading, weight: 2.8}
    weigh:
      - {is: [struck, superseded], weight: -3}
      - {before: extended_to, weight: -2}
      - {labelled: announcing, unless: {under: dates_heading}, weight: -3}
      - {labelled: [notification, camera_ready, stamp, not_submitting], unless: {labelled: abstract_word}, weight: -3}
      - {labelled: opening, unless: {is: range}, weight: -3}
      - {under: [past, news], weight: -3}

  # Related events, and how to take part.
  event.colocated_with:
    description: The event that hosts this one.
    type: event
    same_as: schema:superEvent
    named_by: acronym
    cut_at: [host_words]
    record: {year: year}
    check: {differs_from: acronym, in_year: year}
    on_parts: -1
    least: 3
    find:
      - {preceded_by: host_words, weight: 2}
      - {in: [top, title], contains: large_conference, weight: 0.5}
      - {before: [workshop, satellite], is: dated, weight: 1}
      - {after: at, in: [top, title], page_says: [workshop, other_meeting], weight: 1.2}
    weigh:
      - {is: dated, weight: 0.9}
      - {contains: large_conference, weight: 1.3}
      - {near: [past, paper_word, page_word], unless: {after: host_words}, weight: -2}
      - {under: [past, speakers, organizers], weight: -2}
      - {page_headed: conference, unless: {page_headed: workshop, preceded_by: host_words, before: satellite}, weight: -2}
      - {contains: [sponsor, workshop, conference], weight: -5}

  event.series:
    description: The name that the event's editions share.
    from: acronym
    otherwise: name
  event.editions:
    description: The sites of the series' other editions.
    type: url
    many: true
    record: {year: year}
    resembles: [acronym]
    check: {differs_from: [year, homepage]}
    least: 2
    find:
      - {in: [navigation, top, body, footer], is: year, weight: 2.5}
      - {under: past, is: dated, weight: 2.5}
      - {page_named: past, is: dated, weight: 2.5}
      - {contains: last_time, weight: 2.5}
      - {near: past, is: dated, weight: 0.5}
      - {in: navigation, is: dated, weight: 0.3}
  event.venue:
    description: The building or institution where it meets.
    type: organization_name
    least: 2
    find:
      - {after: place_label, weight: 3.2}
      - {under: place_label, weight: 2.2}
      - {in: top, beside: date, is: institution, weight: 2.2}
    weigh:
      - {is: proper_name, unless: {pattern: '(?i)hotel|hall|palace|palais|building|campus|resort|cent(?:er|re)'}, weight: -2}
      - {contains: [workshop, conference], unless: {pattern: '(?i)cent(?:er|re)|hall'}, weight: -2}
  event.homepage: {type: url, same_as: "schema:url", find: [{in: url}]}

  event.contact_email:
    type: email
    personal: true
    least: 1.5
    find:
      - {near: contact, weight: 3}
      - {under: contact, weight: 3}
      - {page_named: contact, weight: 3}
      - {in: [footer, navigation], weight: 2}
      - {in: [top, body], weight: 1}
    weigh:
      - {contains: webmaster, weight: -4}
      - {is: placeholder, weight: -6}
      - {is: shared, weight: 0.5}
      - says: is the organisers' list
        pattern: 'googlegroups|easychair|lists?\.|chairs|organi[sz]ers|workshop|\d\d@'
        weight: 1
      - {near: [other_deadline], weight: -0.7}
      - {page_named: [travel], weight: -2.5}

  event.submission_link:
    type: url
    find:
      - {near: [submission, submission_system], links_to: submission_system, weight: 3}
      - {under: submission, links_to: submission_system, weight: 2.5}
      - {contains: submit_link, weight: 1.5}
  event.page_limit:
    description: The most pages that a paper may have.
    type: number
    prefer: largest
    find:
      - {before: page_word, preceded_by: limit_words, weight: 3}
      - {before: page_word, near: paper_word, weight: 2}
    weigh:
      - {near: [abstract_word, other_deadline], weight: -0.8}
      - {before: lesser_limit, weight: -2}
      - {after: lesser_limit, weight: -1}

  # Its lists.
  event.topics:
    type: text
    same_as: schema:keywords
    many: true
    find:
      - {list_under: topics, weight: 8}
      - {list_under: themes, weight: 4.8}
      - {list_under: leads_to_subjects, unless: {contains: [submission, paper_word, page_word]}, weight: 1.8}
  event.organizers:
    type: person
    same_as: schema:organizer
    many: true
    inverse: organized
    record: &member {affiliation: organization_name, homepage: link}
    not_fields: &no_affiliations [roles]
    other_lists: [other_people, timetable]
    find:
      - {list_under: organizers, weight: 2.5}
      - {list_under: editors, weight: 2.5}
      - {list_under: committee, near: chair, weight: 2.5}
      - {preceded_by: organized_by, in: top, unless: {contains: society, near: past}, weight: 1.6}
    weigh:
      - {page_named: timetable, unless: {page_named: [committee, organizers]}, weight: -3}
  event.committee:
    type: person
    many: true
    inverse: reviewed_for
    record: *member
    not_fields: *no_affiliations
    find: [{list_under: committee, weight: 2.5}]
  event.speakers:
    type: person
    same_as: schema:performer
    many: true
    inverse: spoke_at
    record: *member
    not_fields: *no_affiliations
    find: [{list_under: speakers, weight: 2.5}, {preceded_by: speech_by, unless: {contains: [society, workshop]}, weight: 1.7}]
  event.editors:
    type: person
    many: true
    inverse: edited
    record: *member
    not_fields: *no_affiliations
    find: [{list_under: editors, weight: 2.5}]
