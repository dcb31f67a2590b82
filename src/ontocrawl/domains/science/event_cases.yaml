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
    text: {any: [submission, topics, themes, paper_word, abstract_word]}
  headed_as_call:
    gives: {role: content, class: event}
    restates: true
    weight: 4
    headline: {any: [call]}
    text: {any: [submission]}
  call_at_top:
    gives: &event {role: content, class: event}
    weight: 2
    top: {any: [call]}
  event_in_headline:
    gives: *event
    weight: 1.5
    headline: {any: [workshop, conference, special_issue, other_meeting]}
  event_in_title:
    gives: *event
    weight: 0.8
    title: {any: [workshop, conference, special_issue, other_meeting]}
  named_like_an_event:
    gives: *event
    weight: 1.5
    top:
      any: [workshop, conference, special_issue, other_meeting]
      pattern: '(?:Workshop|Conference|Symposium|Congress|Tutorial|School|Issue|WORKSHOP|CONFERENCE|SYMPOSIUM) (?i:on|for) |(?i:\d(?:st|nd|rd|th) (?:\S+ ){0,3}(?:workshop|conference|symposium|congress|meeting))'
    headline: {none: [news]}
  speaks_of_this_event:
    gives: *event
    weight: 1.5
    text:
      any: [workshop, conference, other_meeting]
      pattern: '(?i)\b(?:(?:this|our) (?:\S+ ){0,3}(?:workshop|conference|symposium|tutorial|summer school)\b|the (?:workshop|conference|symposium|meeting) (?:will|is|aims|brings|invites|seeks|takes|provides)|(?:half|full|one|two)[- ]day (?:\S+ )?(?:workshop|tutorial|symposium|conference))'
  numbered_like_an_event:
    description: An edition's number as other languages than English write it.
    gives: *event
    weight: 1.5
    title:
      any: [workshop, conference, other_meeting]
      pattern: '^(?:[IVX]{1,7}|\d\d?(?:\.?[ºª°]|\.|a|es?|èmes?)) \pL|[第제] ?[\d一二三四五六七八九十]+ ?[届屆回회차]'
    headline: {none: [news]}
  says_this_event:
    gives: *event
    weight: 1.5
    text: {concepts: [this_event, scholarly]}
  calls_itself_an_event:
    gives: *event
    weight: 2.5
    page: {front: true}
    top: {pattern: '(?m)^An? (?:\S+ ){0,3}(?i:workshop|conference|symposium|summer school)(?: (?:for|on|at|about|of|in)\b|$)', none: [news]}
  says_when_and_where:
    gives: *event
    weight: 1.5
    top: {concepts: [held], any: [workshop, conference], slots: [start_date, city], none: [news]}
    page: {front: true}
  dated_at_top:
    gives: *event
    weight: 1.5
    top: {any: [workshop, conference, other_meeting], slots: [start_date]}
  date_and_place_at_top:
    gives: *event
    weight: 0.8
    page: {front: true}
    top: {count: {date: 1, place: 1}, none: [news], slots: [start_date, city]}
  edition_in_title:
    gives: *event
    weight: 0.8
    page: {front: true}
    title: {pattern: '[A-Z][\w-]*[A-Z]\w* ?[''’]?(?:20)?\d\d\b'}
  hosted_meeting:
    gives: *event
    weight: 1.5
    top: {concepts: [large_conference], any: [workshop, other_meeting], pattern: '(?im)^.{0,60}\b(?:workshop|tutorial)\b.{0,100}$', none: [news]}
  review_calendar:
    gives: *event
    weight: 3
    text: {concepts: [submission], any: [notification, camera_ready], slots: [deadline, notification]}
  one_deadline:
    gives: *event
    weight: 1.5
    text: {concepts: [submission, scholarly], any: [call, committee, topics, themes, conference, workshop], none: [course_words], slots: [deadline]}
  a_call_in_plain_text:
    gives: *event
    weight: 1.5
    text: {concepts: [submission, scholarly], any: [workshop, conference, special_issue, journal]}
    page: {format: [text, mail]}
  event_sections:
    gives: *event
    weight: 2
    headings: {count: {event_menu: 3}}
    text: {any: [workshop, conference, other_meeting]}
  names_its_organizers:
    gives: *event
    weight: 1.5
    top: {any: [workshop, conference, other_meeting]}
    text: {concepts: [organizers], slots: [organizers]}
  names_a_whole_committee:
    gives: *event
    weight: 2.5
    headline: {any: [workshop, conference]}
    headings: {any: [organizers]}
    text: {entries: {person_name: 3}}
  names_its_speakers:
    gives: *event
    weight: 1
    page: {front: true}
    text: {concepts: [speakers], slots: [speakers]}
  in_an_events_folder:
    gives: *event
    weight: 2.5
    url: {pattern: '(?i)/(?:events?|workshops?|conferences?|seminars?)/[^/]{3,}/?(?:index\.html?)?$'}
    top: {any: [workshop, conference, other_meeting], slots: [start_date]}
    text: {any: [scholarly, academic]}
  event_site:
    gives: *event
    weight: 2
    links: {any: [scholarly_menu], count: {event_menu: 2}}
    page: {front: true}
  menu_for_visitors:
    gives: *event
    weight: 2.5
    page: {front: true}
    links: {count: {visitors_menu: 3}}
    text: {any: [speakers]}
    top: {count: {date: 1}, none: [i_am]}
  nothing_scholarly:
    gives: *event
    weight: -4
    text: {none: [scholarly, academic, call, large_conference, speakers]}
    links: {none: [scholarly_menu]}
  first_person:
    gives: *event
    weight: -5
    top: {any: [i_am]}
    headline: {none: [workshop, conference, call]}
  a_printed_paper:
    gives: *event
    weight: -6
    page: {format: [pdf, postscript]}
    top: {none: [call]}
  a_list_or_a_paper:
    gives: *event
    weight: -3
    url: {any: [paper_list, talks], none: [call_page]}
    links: {none: [scholarly_menu]}
  dates_years_apart:
    description: A page whose top holds dates that are years apart lists events.
    gives: {role: list, class: event}
    retracts: true
    top: {years_apart: 3, count: {date: 4}, none: [submission, held]}
    links: {none: [call_page]}

  calls_of_several_years:
    gives: {role: list, class: event}
    retracts: true
    top: {years_apart: 2, count: {date: 3, event_word: 3}, none: [notification, camera_ready, past, topics, organizers]}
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

  may_hold_details:
    gives: {role: part, class: event}
    weight: 0.5
    text: {any: [organizers, committee, speakers, dates_heading, topics, themes, notification, held]}
    top: {none: [i_am]}
    page: {format: [html, text]}

  # Lists of them.
  named_as_event_list:
    gives: {role: list, class: event}
    weight: 5.5
    name: {any: [event_list]}
    text: {count: {year: 2}}
  headed_as_several_events:
    gives: {role: list, class: event}
    weight: 8
    headline: {pattern: '(?im)^(?:\S+ ){0,3}(?:workshops|conferences|calls for papers)(?: (?:and|&) \w+)?$', none: [past]}
    text: {count: {event_word: 4, date: 3, acronym: 3}, none: [i_am]}
  list_of_other_gatherings:
    gives: {role: list, class: event}
    weight: -4
    text: {none: [scholarly, academic, call, large_conference]}
    links: {none: [scholarly_menu, academic]}
  editions_at_top:
    gives: {role: list, class: event}
    weight: 3
    top: {any: [workshop, conference], years_apart: 2}
    text: {none: [submission, i_am], count: {acronym: 3}}
    headline: {none: [paper_list], lacks: [stated_year]}
    title: {lacks: [stated_year]}
  front_of_a_series:
    gives: {role: list, class: event}
    weight: 9
    page: {front: true}
    headline: {any: [workshop, conference], lacks: [stated_year]}
    text: {lacks: [deadline, start_date]}
    title: {lacks: [stated_year]}
    links: {count: {year: 3}}
  history_of_a_series:
    gives: {role: list, class: event}
    weight: 9
    page: {front: true}
    headline: {any: [workshop, conference], lacks: [stated_year]}
    text: {lacks: [deadline, start_date], years_apart: 2}
  has_an_editions_menu:
    gives: {role: list, class: event}
    weight: -6
    page: {front: true}
    links: {count: {scholarly_menu: 3}}
    title: {none: [event_list]}
  titled_as_event_list:
    gives: {role: list, class: event}
    weight: 14
    title: {pattern: '(?i)list of (?:\w+ )?(?:conferences|workshops)|conference (?:list|calendar|deadlines)'}
  headed_as_event_list:
    gives: {role: list, class: event}
    weight: 4
    headline: {pattern: '(?i)(?:list of|upcoming|past|previous|recent) (?:\w+ )?(?:conferences|workshops|events|editions|meetings)'}
    text: {any: [scholarly], count: {year: 2}}

  # The exact class.
  named_workshop: {gives: {class: workshop}, weight: 5, slot: {name: {any: [workshop]}}}
  named_conference: {gives: {class: conference}, weight: 4.5, slot: {name: {any: [conference], none: [workshop]}}}
  conference_and_workshops: {gives: {class: conference}, weight: 14, slot: {name: {pattern: '(?i)(?:conference|symposium) (?:and|&) workshop'}}}
  named_gathering: {gives: {class: conference}, weight: 2.8, slot: {name: {any: [gathering], none: [workshop]}}}
  reviews_papers: {gives: {class: conference}, weight: 0.5, text: {concepts: [submission], any: [committee, notification]}}
  named_meeting: {gives: {class: generic_live_event}, weight: 2.5, slot: {name: {any: [other_meeting], none: [workshop, conference, gathering]}}}
  workshop_at_top: {gives: {class: workshop}, weight: 2, top: {any: [workshop]}}
  headed_as_workshop: {gives: {class: workshop}, weight: 2, title: {any: [workshop]}}
  hosted_elsewhere: {gives: {class: workshop}, weight: 1.5, top: {concepts: [large_conference], any: [host_words]}}
  hosts_workshops: {gives: {class: conference}, weight: 2, menu: {any: [workshop]}, top: {any: [conference]}, title: {none: [workshop]}}
  has_speakers: {gives: {class: conference}, weight: 0.4, links: {concepts: [speakers], count: {visitors_menu: 3}}}
  a_satellite: {gives: {class: workshop}, weight: 2.5, top: {any: [satellite]}, headline: {none: [conference]}, title: {none: [conference]}}
  conference_at_top: {gives: {class: conference}, weight: 1.5, top: {any: [conference]}}
  speaks_of_this_workshop: {gives: {class: workshop}, weight: 2, text: {pattern: '(?i)\b(?:this|the|our) workshop\b'}}
  speaks_of_this_conference: {gives: {class: conference}, weight: 1, text: {pattern: '(?i)\b(?:this|the) (?:conference|symposium)\b'}}
  named_special_issue: {gives: {class: journal_special_issue}, weight: 8, slot: {name: {any: [special_issue]}}, text: {any: [editors]}}
  titled_special_issue: {gives: {class: journal_special_issue}, weight: 9, slot: {name: {pattern: '(?i)special (?:issue|section) (?:on|of|for)'}}}
  guest_edited: {gives: {class: journal_special_issue}, weight: 5, top: {any: [special_issue]}, text: {any: [editors]}, headline: {none: [workshop, conference]}}
  magazine_issue: {gives: {class: magazine_special_issue}, weight: 14, top: {concepts: [special_issue, magazine]}, headline: {none: [workshop, conference]}}
  named_journal: {gives: {class: journal}, weight: 4.5, headline: {any: [journal], none: [workshop, conference]}, top: {none: [special_issue]}}
  named_magazine: {gives: {class: magazine}, weight: 5, headline: {any: [magazine], none: [workshop, conference]}, top: {none: [special_issue]}}
  calls_for_chapters: {gives: {class: generic_publication_event}, weight: 6, top: {any: [book]}, headline: {none: [workshop, conference]}}
