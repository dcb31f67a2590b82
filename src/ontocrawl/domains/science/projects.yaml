agents:
  projects:
    class: project
    via: [organization, person]
    queries: [research project funded by objectives partners publications]
    wants:
      anchor: [project_word, group_word]
      url: [project_folder]
      under: [project_list]
      lists: [project_list]
      folders: [project_list]
      parts: [project_part]
      unless: [utility, paper_file, course_words]

concepts:
  project_word: [project, research group, initiative, consortium]
  project_folder: [project, research, group, proj]
  project_list: [projects, research projects, current projects, past projects, old projects, research groups, research areas, research, areas of research, research activities, research overview, laboratories, labs, groups]
  projects: [projects, research projects, current projects, past projects]
  this_project: [this project, the project, our project, project aims, project goal, project overview, project description, project summary, goal of this, project members]
  funding: [funded by, supported by, grant, funding, sponsored by, horizon 2020, horizon europe, award number, work package]
  project_part: [people, partners, consortium, publication, funding, deliverables, about, overview]
  project_heads:
    [projects, research, research areas, research topics, research themes, research directions, research lines,
     research highlights, what we do, our work, showcase, portfolio, initiatives]
  named_projects: [projects, research projects]
  project_page: [project, research, res, grants, funding]
  under_way: [current, ongoing, on-going, active, recent, new, running, present, selected, featured, funded, sponsored, main, key]
  concluded: [past, previous, former, completed, finished, concluded, closed, old, older, earlier, archived, inactive, matured]
  not_projects:
    [publications, papers, selected publications, related publications, representative publications, references, news, people, members, team,
     collaborators, sponsors, funders, acknowledg*, teaching, courses, talks, contact, contact us, links, openings, join us, awards, press,
     facilities, equipment, interests, experience, education, course projects, class projects, related, recent posts]
  page_furniture:
    [overview, introduction, summary, abstract, description, background, motivation, goals, objectives, approach, methods, results, about,
     more, read more, learn more, see more, more info, more information, details, view, explore, project page, website, home, back, top, next,
     previous, code, paper, pdf, video, demo, slides, poster, github, link, download, cite, copy, search, filter, all, tags, keywords, menu, share,
     funding, funded by, sponsor, duration, period, role, status, partners, contact, figure, fig, last updated, table of contents, contents, other,
     others, misc*, featured, selected, repository, mission, vision, welcome, publication, project, research, people, team, members, pi,
     principal investigator, students, researchers, collaborators, areas, topics, software, datasets, tools, resources, quick, work, fun]
  project_people:
    [people, members, team, participants, researchers, investigator, pi, co-pi, students, student, faculty, lead, leader, led by, contact,
     collaborators, contributors, personnel, coordinator, joint work with, collaboration with, supervisor]
  project_link: [project page, project website, project site, website, homepage, home page, web page, read more, learn more, more, details, explore, view]
  not_project_link: [arxiv, doi, pdf, bibtex, slides, video, publications, twitter, scholar, tag, tags, category]
  greeting: [welcome to, home page of, homepage of, website of, home page, homepage, website]

slots:
  project.name:
    type: title
    same_as: schema:name
    cut_at: [greeting]
    distinct: true
    on_parts: -1.5
    find:
      - {in: headline, weight: 2.5}
      - {in: title, weight: 2}
    weigh:
      - {in_title: true, unless: {in: title}, weight: 0.7}
      - {contains: [group_word, home, abstract], weight: -1}
  project.acronym:
    type: acronym
    same_as: schema:alternateName
    abbreviates: [name]
    least: 4.4
    find: [{in: [title, headline]}]
    weigh: [{in_url: true, unless: {before: group_word}, weight: 2}, {contains: sponsor, weight: -3}]
  project.funders:
    type: organization_name
    same_as: schema:funder
    many: true
    find: [{after: funding, is: institution}]
  project.homepage: {type: url, same_as: "schema:url", find: [{in: url}]}
  project.listed:
    type: title
    many: true
    listed_on: [list, organization, person]
    record: {homepage: link, members: person_name}
    not_fields: [page_furniture, under_way, concluded]
    other_lists: [not_projects]
    cards:
      choices: {current: under_way, past: concluded}
      people: project_people
      links: project_link
      not_links: not_project_link
    find:
      - {list_under: named_projects, weight: 3.5}
      - {list_under: project_heads, page_named: project_page, weight: 3}

cases:
  in_a_projects_folder:
    gives: {role: content, class: project}
    weight: 4
    url: {pattern: '(?i)/_?(?:projects?|research-?projects)/[^/]{2,}/?(?:(?:index|home)\.\w+)?$'}
    name: {none: [projects]}
    page: {format: [html], longer_than: 150}
  project_in_headline:
    gives: {role: content, class: project}
    weight: 2
    headline: {any: [project_word], none: [projects, course_words]}
    text: {any: [academic]}
  project_in_title:
    gives: {role: content, class: project}
    weight: 1.5
    title: {any: [project_word], none: [projects, course_words, course_word]}
    text: {none: [course_words]}
  in_a_research_folder:
    gives: {role: content, class: project}
    weight: 1.5
    url: {pattern: '(?i)/(?:projects?|research|groups?)/[^/]{2,}(?:/[^/]*)?$'}
    text: {any: [academic, funding]}
    top: {none: [i_am]}
    page: {format: [html]}
  has_people_and_papers:
    gives: {role: content, class: project}
    weight: 1.5
    text: {concepts: [paper_list, people_list], any: [we_are, this_project, funding], none: [i_am]}
    url: {any: [project_folder]}
    title: {none: [group_word, people_list, paper_list]}
  speaks_of_this_project:
    gives: {role: content, class: project}
    weight: 2
    text: {any: [this_project]}
    top: {none: [i_am, course_words]}
    page: {format: [html]}
  funded_project:
    gives: {role: content, class: project}
    weight: 1.2
    text: {concepts: [funding, project_word, academic]}
    top: {none: [i_am]}
    page: {format: [html]}
  site_of_a_project:
    gives: {role: content, class: project}
    weight: 3
    page: {front: true}
    text: {concepts: [this_project, academic]}
    title: {none: [group_word]}
    links: {none: [scholarly_menu]}
    top: {none: [i_am, course_words]}
  research_with_project_in_title:
    gives: {role: content, class: project}
    weight: 1.5
    title: {any: [project_word], none: [projects, course_words, group_word]}
    text: {any: [academic, funding], none: [course_words]}
    top: {none: [i_am]}
  page_of_a_paper:
    gives: {role: content, class: project}
    weight: -3
    top: {any: [venue_words, large_conference], count: {person_name: 2}}
    text: {any: [cite, abstract, paper_link], none: [this_project]}
  inner_page_of_a_site:
    gives: {role: content, class: project}
    weight: -3
    name: {any: [inner_page]}
    page: {front: false}
  research_of_a_group:
    gives: {role: part, class: organization}
    weight: 1
    name: {any: [project_page]}
  named_as_project_list:
    gives: {role: list, class: project}
    weight: 6
    name: {any: [projects]}
    text: &about_research {any: [academic, funding, project_word]}
    page: {longer_than: 100, front: false}
  index_of_a_project_folder:
    gives: {role: list, class: project}
    weight: 6
    name: {pattern: '(?im)^project $', none: [projects]}
    text: *about_research
    page: {longer_than: 100, front: false}
  links_to_groups_and_projects:
    gives: {role: list, class: project}
    weight: 4
    headline: {any: [project_list]}
    links: {count: {group_word: 6}}
    page: {front: false}
