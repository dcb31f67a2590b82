agents:
  organizations:
    class: organization
    queries: [research group members publications projects, laboratory people research]
    wants:
      anchor: [group_word]
      url: [group_word]
      lists: [group_list]
      folders: [group_list]
      parts: [group_part]
      unless: [utility, paper_file]

concepts:
  group_word: [lab, labs, laboratory, group, research group, center, centre, institute, department, team, chair of]
  group_title: [laboratory of, research unit]
  larger_unit: [department, institute, school]
  career_heads: [biography, short bio, education, curriculum vitae, employment, work experience, appointments]
  we_are: [our lab, our group, our research, the lab, the group, our team, we are, we study, we develop, we work, our mission, our goal, our work, research group, we focus, the laboratory, the center, the centre, the department]
  group_menu: [people, members, team, publication, research, projects, join, join us, openings, news, faculty]
  inner_page: [culture, handbook, values, funding, openings, join, resources, outreach, awards, contact, links, tools, positions, prospective, expectations]
  group_list: [research groups, laboratories, labs, centers, centres, institutes, departments]
  group_part: [people, members, team, contact, research, about, join, openings, projects, publication]

slots:
  organization.name:
    type: title
    same_as: schema:name
    cut_at: [greeting]
    on_parts: -1.5
    find:
      - {metadata: [Organization.name, ResearchOrganization.name], weight: 2.5}
      - {in: title, weight: 2.2}
      - {in: headline, weight: 2}
      - {in: top, contains: group_word, weight: 1}
    weigh:
      - {contains: group_word, weight: 2}
      - {contains: [larger_unit], unless: {in: [title, headline]}, weight: -2}
      - {contains: [larger_unit], in: headline, unless: {in_title: true}, weight: -1.6, says: may be what it belongs to}
      - {pattern: '[''’]s$', weight: -3, says: ends in a possessive}
      - {pattern: '(?: \p{Ll}+){5}', weight: -2, says: reads as a sentence}
      - {under: news, weight: -2}
      - {pattern: '(?i)^(?:lab|group)(?: [^fo]|[''’])', weight: -4, says: is something that the group has}
      - {contains: [faculty, home, news], weight: -2}
      - {in_title: true, unless: {in: title}, weight: 1}
      - {in_url: true, weight: 1.5}
      - {pattern: '(?:\S+ ){5}', weight: -1.5, says: is long}
  organization.institution:
    description: The university or company that it belongs to.
    type: organization_name
    same_as: schema:parentOrganization
    find:
      - {in: [top, title], is: institution, weight: 2.5}
      - {in: footer, is: institution, weight: 2.2}
    weigh:
      - {contains: university, weight: 1}
      - {line: '^.{0,100}$', weight: 1, says: is on a short line}
      - {under: [career, news], weight: -3}
      - {under: outsiders, unless: {in: footer}, weight: -4}
      - {preceded_by: [was_once, collaborator], not_since: now, weight: -3}
    on_parts: -1.5
    check: {differs_from: name}
  organization.email:
    type: email
    same_as: schema:email
    personal: true
    find: [{near: contact}, {page_named: contact}]
    weigh: [{contains: webmaster, weight: -4}]
  organization.homepage: {type: url, same_as: "schema:url", find: [{in: url}]}

cases:
  group_in_title:
    gives: {role: content, class: organization}
    weight: 2.5
    title: {any: [group_word]}
    text: {any: [academic]}
    page: {front: true}
  group_in_headline:
    gives: {role: content, class: organization}
    weight: 2
    headline: {any: [group_word]}
    text: {any: [academic]}
    page: {front: true}
  speaks_as_a_group:
    gives: {role: content, class: organization}
    weight: 2
    top: {any: [we_are], none: [i_am]}
    text: {any: [academic]}
    page: {front: true}
  menu_of_a_group:
    gives: {role: content, class: organization}
    weight: 3
    links: {concepts: [people_list, paper_list], count: {group_menu: 3}}
    top: {none: [i_am]}
    page: {front: true}
  shows_its_people:
    gives: {role: content, class: organization}
    weight: 1.5
    title: {none: [workshop, conference, course_words]}
    top: {none: [i_am]}
    text: {concepts: [member_list], any: [doctoral, postdoc, left_us], none: [committee, course_words], entries: {person_name: 3}}
    page: {front: true}
  group_is_no_event:
    gives: {role: content, class: event}
    weight: -4
    title:
      pattern: '(?i)\b(?:lab|laboratory|research group)\b'
      none: [workshop, conference, course_words]
    headline: {none: [workshop, conference, course_words]}
    page: {front: true}
  tells_one_career:
    gives: {role: content, class: organization}
    weight: -3
    headings: {any: [career_heads]}
    title: {none: [group_word]}
    top: {any: [faculty]}
    page: {front: true}
  introduces_a_group:
    gives: {role: content, class: organization}
    weight: 3
    name: {any: [home, group_word], none: [people_list, inner_page]}
    top: {concepts: [we_are, group_word, academic], none: [i_am]}
    page: {front: false}
  titled_and_headed_as_a_group:
    gives: {role: content, class: organization}
    weight: 4.2
    title: &group_name
      any: [group_word]
      none: &other_pages [people_list, paper_list, inner_page, news, course_words, course_material, i_am]
      pattern: '(?im)\pL (?:group|lab|laboratory|center|centre)\b(?: (?:home|at|for|of|in)\b.*| ?[,(].*)?$|^(?:the )?(?:laboratory|center|centre) for '
    headline: *group_name
    name: &no_part {none: [people_list, paper_list, inner_page, news, projects, teaching, person_part]}
    text: {any: [academic]}
    top: {none: [i_am]}
    page: {front: false, format: [html]}
  called_a_research_group:
    description: A page within a larger site is titled and headed as a group, in any language.
    gives: {role: content, class: organization}
    weight: 5
    title: {any: [group_title], none: *other_pages}
    headline: {any: [group_title]}
    name: *no_part
    text: {any: [academic]}
    top: {none: [i_am]}
    page: {front: false, format: [html]}
  titled_as_a_group:
    gives: {role: content, class: organization}
    weight: 1.5
    title: *group_name
    page: {front: true}
  page_of_a_group:
    gives: {role: part, class: organization}
    weight: 1
    name: {any: [contact]}
  has_a_section_of_members:
    gives: {role: part, class: organization}
    weight: 0.9
    headings: {any: [doctoral, postdoc, left_us]}
    page: {front: false, format: [html]}
  named_as_group_list:
    gives: {role: list, class: organization}
    weight: 5
    name: {any: [group_list]}
    text: {count: {group_word: 4}}
    page: {front: false}
