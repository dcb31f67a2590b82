agents:
  events:
    class: event
    queries: [call for papers, workshop call for papers, conference important dates, special issue call for papers]
    wants:
      anchor: [call, workshop, conference, special_issue]
      url: [call, workshop, conference]
      under: [event_list]
      named_like: [acronym]
      lists: [event_list]
      folders: [event_list]
      parts: [event_part, call_page]
      unless: [utility, paper_file]

cases:
  # Which pages present an event.
  call_page:
    gives: {role: content, class: event}
    restates: true
    weight: 6
    name: {any: [call_page]}
    text: {any: [submission, topics, themes]}
  headed_as_call:
    gives: {role: content, class: event}
    restates: true
    weight: 4
    headline: {any: [call]}
    text: {any: [submission]}
  call_at_top:
    gives: {role: content, class: event}
    weight: 2
    top: {any: [call]}
  event_in_headline:
    gives: {role: content, class: event}
    weight: 2
    headline: {any: [workshop, conference, special_issue]}
  event_in_title:
    gives: {role: content, class: event}
    weight: 1
    title: {any: [workshop, conference, special_issue]}
  meeting_in_headline:
    gives: {role: content, class: event}
    weight: 1.5
    headline: {any: [other_meeting], none: [workshop, conference]}
    text: {any: [organizers, speakers]}
  hosted_meeting:
    gives: {role: content, class: event}
    weight: 1.5
    headline: {concepts: [large_conference], any: [workshop, other_meeting]}
  dated_at_top:
    gives: {role: content, class: event}
    weight: 1.5
    top: {any: [workshop, conference, other_meeting], slots: [start_date]}
    text: {any: [scholarly, organizers, speakers, call]}
  review_calendar:
    gives: {role: content, class: event}
    weight: 3
    text: {concepts: [submission], any: [notification, camera_ready], slots: [deadline, notification]}
  one_deadline:
    gives: {role: content, class: event}
    weight: 1.5
    text: {concepts: [submission, paper_word], any: [call, committee, topics, themes, conference, workshop], none: [course_words], slots: [deadline]}
  dates_to_keep:
    gives: {role: content, class: event}
    weight: 1.5
    text: {concepts: [submission, scholarly], any: [workshop, conference, special_issue, journal], slots: [deadline]}
    page: {format: [text, mail]}
  event_sections:
    gives: {role: content, class: event}
    weight: 2
    headings: {count: {event_menu: 3}}
    text: {any: [workshop, conference, other_meeting]}
  in_an_events_folder:
    gives: {role: content, class: event}
    weight: 2.5
    url: {pattern: '(?i)/(?:events?|workshops?|conferences?|seminars?)/[^/]{3,}/?(?:index\.html?)?$'}
    top: {any: [workshop, conference, other_meeting], slots: [start_date]}
    text: {any: [scholarly, academic]}
  event_site:
    gives: {role: content, class: event}
    weight: 2
    links: {count: {event_menu: 3}}
    page: {front: true}
  nothing_scholarly:
    gives: {role: content, class: event}
    weight: -3
    text: {none: [scholarly, call, organizers, speakers]}
    links: {none: [event_menu]}
  first_person:
    gives: {role: content, class: event}
    weight: -4
    top: {any: [i_am]}
  a_printed_paper:
    gives: {role: content, class: event}
    weight: -5
    page: {format: [pdf, postscript]}
    top: {none: [call]}
  dates_years_apart:
    description: A page whose top holds dates that are years apart lists events.
    gives: {role: list, class: event}
    retracts: true
    top: {years_apart: 3, count: {date: 4}, none: [submission]}

  dozens_of_dates_and_places:
    gives: {role: list, class: event}
    retracts: true
    text: {count: {date: 40, place: 15, acronym: 20}, none: [committee, speakers]}

  # Their further pages.
  named_as_part:
    gives: {role: part, class: event}
    weight: 2.5
    name: {any: [event_part], none: [call_page]}
    links: {any: [event_menu]}
  in_an_event_site:
    gives: {role: part, class: event}
    weight: 2
    links: {count: {event_menu: 3}}
    page: {front: false}
  part_by_its_words:
    gives: {role: part, class: event}
    weight: 1
    name: {any: [event_part]}
    top: {any: [workshop, conference, committee, dates_heading, speakers]}

  # Lists of them.
  named_as_event_list:
    gives: {role: list, class: event}
    weight: 5.5
    name: {any: [event_list]}
    text: {count: {year: 2}}
  editions_at_top:
    gives: {role: list, class: event}
    weight: 3
    top: {any: [workshop, conference], years_apart: 2}
    text: {none: [submission, i_am], count: {acronym: 3}}
    headline: {none: [paper_list]}
  front_of_a_series:
    gives: {role: list, class: event}
    weight: 7
    page: {front: true}
    headline: {any: [workshop, conference], lacks: [year]}
    text: {lacks: [deadline, start_date]}
    links: {count: {year: 3}}
  history_of_a_series:
    gives: {role: list, class: event}
    weight: 6
    page: {front: true}
    headline: {any: [workshop, conference], lacks: [year]}
    text: {lacks: [deadline, start_date], years_apart: 2}
  titled_as_event_list:
    gives: {role: list, class: event}
    weight: 8
    title: {pattern: '(?i)list of (?:\w+ )?(?:conferences|workshops)|conference (?:list|calendar|deadlines)'}
  headed_as_event_list:
    gives: {role: list, class: event}
    weight: 4
    headline: {pattern: '(?i)(?:list of|upcoming|past|previous|recent) (?:\w+ )?(?:conferences|workshops|events|editions|meetings)'}
    text: {any: [scholarly], count: {year: 2}}

  # The exact class.
  named_workshop: {gives: {class: workshop}, weight: 5, slot: {name: {any: [workshop]}}}
  named_conference: {gives: {class: conference}, weight: 4.5, slot: {name: {any: [conference], none: [workshop]}}}
  conference_and_workshops: {gives: {class: conference}, weight: 6, slot: {name: {pattern: '(?i)(?:conference|symposium) (?:and|&) workshop'}}}
  named_meeting: {gives: {class: generic_live_event}, weight: 3, slot: {name: {any: [other_meeting], none: [workshop, conference]}}}
  workshop_at_top: {gives: {class: workshop}, weight: 2, top: {any: [workshop]}}
  conference_at_top: {gives: {class: conference}, weight: 1.5, top: {any: [conference]}}
  speaks_of_this_workshop: {gives: {class: workshop}, weight: 2, text: {pattern: '(?i)\b(?:this|the|our) workshop\b'}}
  speaks_of_this_conference: {gives: {class: conference}, weight: 1, text: {pattern: '(?i)\b(?:this|the) (?:conference|symposium)\b'}}
  named_special_issue: {gives: {class: journal_special_issue}, weight: 8, slot: {name: {any: [special_issue]}}, page: {front: true}}
  guest_edited: {gives: {class: journal_special_issue}, weight: 5, top: {any: [special_issue]}, text: {any: [editors]}, headline: {none: [workshop, conference]}}
  magazine_issue: {gives: {class: magazine_special_issue}, weight: 14, top: {concepts: [special_issue, magazine]}, headline: {none: [workshop, conference]}}
  named_journal: {gives: {class: journal}, weight: 4.5, headline: {any: [journal], none: [workshop, conference]}, top: {none: [special_issue]}}
  named_magazine: {gives: {class: magazine}, weight: 5, headline: {any: [magazine], none: [workshop, conference]}, top: {none: [special_issue]}}
  calls_for_chapters: {gives: {class: generic_publication_event}, weight: 6, top: {any: [book]}, headline: {none: [workshop, conference]}}
