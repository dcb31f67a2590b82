agents:
  researchers:
    class: person
    via: [organization]
    queries: [professor home page research interests publications, PhD student home page]
    wants:
      anchor: [home_page]
      url: [people_folder]
      under: [people_list, organizers, committee, speakers]
      named_like: [person_name]
      lists: [people_list]
      folders: [people_list]
      parts: [person_part]
      unless: [utility, paper_file]

concepts:
  # When a statement holds, and of whom
  i_am:
    [i am, i'm, my research, my name is, i work, i received, i obtained, i completed, i was, my work, i joined,
     about me, my interests, i have been, i study, i did my, i like, i enjoy, my papers, find me, i lead]
  is_now:
    [i am, i'm, is a, is an, is the, is currently, currently, i work, working as, works as, i serve, serves as, he is,
     she is, they are, now, have started as, recently joined]
  now:
    [now, currently, i am, i'm, am, since, presently, has been, have been, have joined, has joined, have moved,
     have started, has started, recently joined, just joined, just started, these days, nowadays, i study, i joined,
     she joined, he joined, appointed, promoted to]
  present: [present, current, now, today, ongoing]
  where_now:
    [where i am, where i'm, where i work, where i now, where i currently, where he is, where she is, where i lead,
     where i serve]
  before_joining: [before joining, prior to joining, before coming to, prior to coming to, before moving to]
  was_once:
    [was, previously, prior to, before, formerly, former, received, obtained, completed, earned, graduated, did my,
     did her, did his, did their, during her, during his, got her, got his, during my, spent, worked, holds a, hold a, got my, finished, interned, internship, alumni, earlier, studied,
     became, moved, gave, defended, finishing, will join, used to, visited, on leave, my student, led by,
     after completing, after a, after my, graduate of, trained, degree from, phd from, phd is from, collaboration with,
     funded by, supported by, ph.d. from]
  incoming: [incoming, will be joining, will start]
  aspiring: [aspiring, applying, apply, supervise, teach, mentor, incoming, future, former, ex]
  newcomer: [welcome to new, joins, congratulations, hiring, joined our, joined the lab, joined the group]
  side_job: [also, part-time, visiting, intern, affiliate*, adjunct, associated]
  someone_else:
    [advised by, supervised by, supervision of, advisor, adviser, supervisor, working with, work with, hosted by,
     mentored by, guidance of, led by, group of, collaborat*, advised, under, with, looking for, recruiting, hiring,
     seeking, prospective, openings, my students, fortunate]
  adviser_words:
    [advised by, supervised by, supervision of, advisor, adviser, supervisor, hosted by, mentored by, prof, looking for,
     recruiting]
  tutoring: [teach*, supervis*, mentor*, recruit*, looking for]

  # Positions
  faculty:
    [professor, assistant professor, associate professor, asst. prof*, assoc. prof*, lecturer, senior lecturer, reader,
     faculty member, principal investigator, group leader, lab director, chair professor, research professor,
     adjunct professor, tenure-track, on the faculty, faculty position, faculty at, assistant prof, instructor in,
     instructor of, chair of, chair in, associate prof, junior professor, docent, research group leader]
  leads_a_group:
    [i teach at, teaches at, i lead the, i lead a, i head the, i direct the, i run the, my lab, my group,
     my research group]
  head_of_group: [principal investigator, pi, group leader, lab head, director, professor, advisor]
  postdoc:
    [postdoc*, post-doc*, post doc*, research fellow, postdoctoral research*, postdoctoral research fellow,
     postdoctoral research associate, postdoctoral research scientist, curie fellow, junior fellow, research instructor,
     miller fellow, hubble fellow, humboldt fellow, early career fellow, postdoctoral scholar]
  research_associate: [research associate]
  got_a_doctorate:
    [received my ph*, obtained my ph*, completed my ph*, did my ph*, earned my ph*, got my ph*, finished my ph*,
     defended my, hold a ph*, holds a ph*]
  phd:
    [phd student, ph.d. student, phd candidate, ph.d. candidate, doctoral student, doctoral candidate,
     doctoral researcher, phd researcher, dphil student, dphil candidate, graduate student, grad student, phd fellow,
     ms-phd, m.s./ph.d, phd research fellow, doctoral research fellow, doctoral fellow, graduate research assistant,
     graduate researcher, doctoral assistant, doctor of philosophy, phd scholar, pursuing a phd, pursuing my phd,
     pursuing a ph.d, pursuing my ph.d, year phd, year ph.d, my phd is, my ph.d. is, my phd focuses, my phd advisor is,
     my phd supervisor is, ph. d. student, ph.d. fellow, ph.d. researcher, graduate research fellow]
  master:
    [master student, master's student, masters student, msc student, m.sc. student, ms student, m.s. student,
     mphil student, meng student, masc student, mse student, mtech student, mscs, ms cs, year ms, year m.s.,
     year master, year master's, year msc, master candidate, m.s. candidate]
  undergraduate:
    [undergraduate, undergraduate student, undergrad student, undergraduate researcher, bachelor student,
     bachelor's student, bsc student, a junior at, a senior at, a sophomore, a freshman, rising senior, rising junior,
     an undergrad]
  staff:
    [research scientist, pre-doctoral research fellow, predoctoral researcher, pre-doctoral researcher, researcher,
     scientist, research engineer, software engineer, engineer, technical staff, applied scientist, lab manager,
     technician, research assistant, programmer, research staff, director, manager, curator, founder, co-founder, ceo,
     cto, tech lead, team lead, research lead, consultant, economist, statistician, analyst, developer, architect,
     vice president, head of research, head of ai]
  vague_job: [researcher, research assistant, scientist, engineer, economist, statistician]
  works_there:
    [i work at, i work for, i work on, i work in, works at, now at, i am at, i'm at, currently at, team at, working at]
  visitor:
    [visiting researcher, visiting scholar, visiting student, visiting professor, visiting scientist,
     visiting phd student]
  intern: [intern, internship]
  alumnus: [alumni, alumnus, alumna, former member]

  # Degrees, which are positions only while they are sought
  phd_degree: [phd, ph.d., dphil, doctorate, doctoral]
  master_degree: [master, master's, msc, m.sc., m.s., mphil, meng]
  first_degree:
    [undergraduate, undergrad, bachelor, bachelor's, bsc, b.sc., b.s., b.tech, btech, b.eng, senior studying,
     junior studying, sophomore, freshman, senior majoring, junior majoring]
  studying:
    [pursuing, doing, undertaking, preparing, started, working toward*, working on, studying, enrolled, completing,
     finishing, year, i am a, i'm a, reading for, began, halfway through]
  programme_word: [program, programme, student, candidate, studies, thesis, fellow, research]
  degree_word: [degree, studies, education, thesis, course, and graduate, advis*]

  # Employers
  works_at: [at, joined]
  university: [universi*, college, institute of technology, école, eth]
  institute: [institute, college, school, instituto, institut]
  sub_unit: [csail, eecs, cse, ece, lti, bair]
  company:
    [google, deepmind, microsoft, meta, facebook, amazon, aws, apple, nvidia, ibm, intel, adobe, openai, anthropic,
     salesforce, huawei, samsung, bytedance, tencent, alibaba, baidu, qualcomm, bosch, siemens, netflix, uber, waymo,
     oracle, sap, sony, tesla, spotify, snap, linkedin corporation, databricks, snowflake, cohere, mistral,
     hugging face, xai, amd, cisco, toyota, honda, naver, kakao, meituan, xiaomi, sensetime, yandex, ericsson, nokia,
     philips, roche, genentech, novartis, pfizer, astrazeneca, bloomberg, jpmorgan, ai2]
  known_institution:
    [mit, cmu, ucla, ucsd, uiuc, nyu, usc, epfl, eth, kaist, nus, ntu, hkust, ucl, inria, cnrs, caltech, stanford,
     berkeley, harvard, princeton, cornell, yale, oxford, cambridge, mila, kth, tum, kaust, ucsb, ucsc, uci, umass,
     upenn, umd, unc, jhu, purdue, columbia, duke, rutgers, mcgill, ubc, imperial, cuhk, hku, sjtu, ustc, tsinghua,
     postech, iisc, technion, unsw, anu, cern, nasa, nist, riken, csiro, cispa, dfki, cwi, ista, mbzuai, ttic]
  not_an_employer: [press, journal, society, association, conference, symposium]
  award_word: [award, fellowship, scholarship, prize, grant]

  # Ways to reach someone
  other_mailbox: [my assistant, secretary, colleague, maintainer, media, press, applications, transcript, admin*]
  phone_label: [phone, tel, telephone, voice, office, mobile]
  fax: [fax, facsimile]
  home_page: [home page, homepage, personal page, personal website, website, web page]
  profile_links: [google scholar, scholar, orcid, linkedin, cv, curriculum vitae, resume, dblp, researchgate]

  # Pages and their sections
  bio_sections:
    [research interests, interests, education, biography, bio, short bio, about me, experience, selected publications,
     cv, curriculum vitae, resume, awards, teaching, office hours, hobbies]
  career: [education, experience, employment, news, publication, awards, students, teaching, service, talks, alumni]
  person_part:
    [contact, about, bio, biography, cv, vita, resume, research, teaching, talks, service, awards, publication]
  people_folder: [tilde, people, person, user, home, member, staff, faculty, student, grad, author, profile, team]
  people_list:
    [people, members, lab members, group members, labmembers, team, our team, staff, faculty, students,
     graduate students, alumni, former members, directory, personnel, researchers, home pages, homepages,
     personal pages, grads, postdocs, advisees, groupmembers, ourteam, who we are, meet the]
  kind_of_member: [member, scientists, technicians, interns, fellows, phds, past, former]
  group_page: [group, lab]

slots:
  person.name:
    type: person_name
    same_as: schema:name
    personal: true
    cut_at: [alumnus, home_page]
    least: 2
    find:
      - {metadata: [Person.name], weight: 2.5}
      - {in: headline, weight: 3}
      - {in: title, weight: 2.6}
      - {in: top, before: is_now, weight: 2}
      - {in: top, after: i_am, weight: 2.5}
      - {in: [navigation, footer], in_url: true, weight: 1}
      - {in: [top, navigation], alone: true, page_says: i_am, weight: 2.5}
      - {in: footer, line: ©, page_says: i_am, weight: 2.4, says: holds the copyright}
    weigh:
      - {in_url: true, weight: 1.5}
      - {in_title: true, unless: {in: title}, weight: 1}
      - {before: [group_word], weight: -2.5}
      - {contains: [group_word, academic], weight: -3}
      - {after: someone_else, weight: -2}

  person.position:
    type: choice
    same_as: schema:jobTitle
    choices:
      faculty: [faculty, leads_a_group]
      postdoc: [postdoc, research_associate]
      phd: [phd, phd_degree]
      master: [master, master_degree]
      undergraduate: [undergraduate, first_degree]
      staff: [staff, works_there]
      visitor: visitor
      alumni: alumnus
    least: 1.5
    on_parts: -0.7
    find:
      - {metadata: [Person.jobTitle], weight: 3}
      - {preceded_by: [is_now, now], weight: 3}
      - {in: [top, title], weight: 2.5}
      - {in: [navigation, body], alone: true, weight: 1.7}
      - {is: ongoing, weight: 2.7}
    weigh:
      - {after: [is_now, studying], weight: 1}
      - {in: top, weight: 0.7}
      # A post of the past, of the future, or of someone else
      - {preceded_by: was_once, not_since: now, weight: -3}
      - {after: [someone_else, aspiring], weight: -3}
      - {before: intern, weight: -3}
      - &ended {is: ended, unless: {near: [present, i_am, now]}, weight: -3}
      - {is: struck, weight: -3}
      - &in_news {under: news, weight: -2}
      - {contains: &degrees [phd_degree, master_degree, first_degree], preceded_by: tutoring, not_since: now, weight: -3}
      # Words that say less than a title does
      - {contains: [staff, visitor], weight: -1}
      - {contains: vague_job, after: is_now, weight: -1.7}
      - {contains: staff, in: top, line: '^[^.]{0,60}$', weight: 0.6, says: is on a short line at the top}
      - {contains: [leads_a_group, works_there], weight: -1.5, says: only suggests a position}
      - {contains: works_there, unless: {near: company}, weight: -2}
      - {contains: alumnus, unless: {in: headline, alone: true}, weight: -4}
      - {contains: research_associate, unless: {page_says: got_a_doctorate}, weight: -2.4}
      - contains: *degrees
        unless: {contains: [phd, master, undergraduate, postdoc], is: ongoing, preceded_by: studying, after: is_now, before: programme_word}
        weight: -5

  person.affiliation:
    type: organization_name
    same_as: schema:affiliation
    inherits: member_of.institution
    cut_at: [sub_unit]
    goes_with: [position]
    resembles: [email]
    check: {differs_from: name}
    least: 1.5
    on_parts: -0.7
    find:
      - {metadata: [Person.affiliation.name, Person.worksFor.name], weight: 3.5}
      - {preceded_by: [is_now, now], weight: 3}
      - {in: [top, title], weight: 2}
      - {in: [navigation, footer], is: institution, weight: 1.2}
      - {under: contact, is: institution, weight: 1.5}
      - {is: ongoing, weight: 2.2}
      - {preceded_by: before_joining, not_since: i_am, is: institution, weight: 5.5}
    weigh:
      # What kind of name it is
      - {is: institution, weight: 1}
      - {is: unit, weight: -1}
      - {contains: company, unless: {is: institution}, weight: 1.8}
      - {is: proper_name, unless: {after: [works_at, staff], contains: [company, known_institution]}, weight: -2}
      - {is: proper_name, before: group_word, unless: {contains: [company, known_institution]}, weight: -3.5, says: names a group}
      - {contains: institute, unless: {contains: [known_institution], pattern: '(?i)universi|technology|college london|max planck'}, weight: -1.2, says: may be part of a university}
      - {is: proper_name, in_title: true, unless: {in: title, contains: [company, known_institution]}, weight: -3}
      - {contains: [contact, profile_links, bio_sections], unless: {is: institution}, weight: -4}
      - {contains: [faculty, postdoc, phd, master, undergraduate, staff, not_an_employer, award_word], weight: -4}
      # Whether the person works there now
      - {after: works_at, weight: 0.6}
      - {before: where_now, preceded_by: was_once, weight: 4}
      - {after: &posts [faculty, postdoc, phd, master, undergraduate, staff], weight: 1}
      - {preceded_by: was_once, not_since: now, weight: -3.5}
      - {after: *posts, preceded_by: was_once, not_since: now, weight: -1.5, says: is where a former post was held}
      - preceded_by: *degrees
        unless: {is: ongoing, near: [is_now, studying, faculty, postdoc, phd, master, undergraduate, staff]}
        weight: -3
        says: is where a degree was taken
      - *ended
      - *in_news
      - {preceded_by: [side_job, incoming], weight: -2}
      - {preceded_by: adviser_words, not_since: now, weight: -1}
      - {under: career, unless: {is: ongoing, preceded_by: [is_now, now]}, weight: -1.5}

  person.email:
    type: email
    same_as: schema:email
    personal: true
    distinct: true
    resembles: [name]
    completed_by: [name]
    find:
      - {near: contact, weight: 3}
      - {in: top, weight: 3.3}
      - {in: [navigation, footer, body], weight: 2}
    weigh:
      - {contains: webmaster, weight: -4}
      - {is: shared, unless: {page_says: i_am}, weight: -3}
      - {is: placeholder, weight: -6}
      - {near: [other_mailbox], weight: -2.5}

  person.phone:
    type: phone
    same_as: schema:telephone
    personal: true
    find:
      - {labelled: phone_label, weight: 3}
      - {in: top, weight: 1.8}
      - {under: contact, weight: 1.8}
    weigh: [{labelled: fax, weight: -4}]

  person.orcid:
    type: orcid
    same_as: schema:identifier
    personal: true
    distinct: true
    find: [{weight: 2}]
    weigh: [{under: paper_list, weight: -3}]
  person.homepage: {type: url, same_as: "schema:url", personal: true, find: [{in: url}]}
  person.organized: {type: event, many: true}
  person.reviewed_for: {type: event, many: true}
  person.spoke_at: {type: event, many: true}
  person.edited: {type: event, many: true}
  person.wrote: {type: publication, many: true}
  person.teaches: {type: course, many: true}

cases:
  # Someone's own page
  name_as_headline:
    gives: {role: content, class: person}
    weight: 1
    headline: {slots: [name]}
    page: {format: [html, text]}
  familiar_name_as_headline:
    gives: {role: content, class: person}
    weight: 1
    headline: {entries: {person_name: 1}, slots: [name]}
    page: {format: [html, text]}
  name_as_title:
    gives: {role: content, class: person}
    weight: 1.2
    title: {slots: [name]}
    page: {format: [html]}
  speaks_of_self:
    gives: {role: content, class: person}
    weight: 2
    top: {any: [i_am]}
    text: {any: [academic]}
    slot: {name: {}}
  position_at_top:
    gives: {role: content, class: person}
    weight: 1.5
    top: {any: [faculty, postdoc, phd, master, undergraduate, staff, visitor, phd_degree], slots: [position]}
    slot: {name: {}}
  sections_of_a_profile:
    gives: {role: content, class: person}
    weight: 1
    headings: {any: [bio_sections]}
  links_of_a_profile:
    gives: {role: content, class: person}
    weight: 0.5
    links: {any: [profile_links]}
  in_a_people_folder:
    gives: {role: content, class: person}
    weight: 1.5
    url: {pattern: '(?i)/(?:~[^/]+/?(?:(?:index|home)\.\w+)?$|(?:people|person|members?|team|staff|faculty|authors?|users|homes?|profiles?|students?|grads?)/[^/]+/?(?:(?:index|home|homepage|welcome|main)\.\w+)?$)'}
    slot: {name: {}}
  titled_as_someones_page:
    gives: {role: content, class: person}
    weight: 2
    title: {pattern: '(?i)\pL[''’]s? (?:\S+ )?(?:home ?page|web ?page|page|website|site)|home ?page (?:of|for) |personal (?:home ?)?page', none: [group_word]}
  named_as_the_heads_page:
    gives: {role: content, class: person}
    weight: 3
    name: &head {any: [head_of_group]}
    headline: {slots: [name]}
    headings: {any: [career_heads]}
  ways_to_reach_someone:
    gives: {role: content, class: person}
    weight: 0.8
    top: {any: [academic], slots: [email]}
    title: {slots: [name]}
  in_a_users_folder:
    gives: {role: content, class: person}
    weight: 1
    url: {pattern: '/~[^/]+/?(?:(?:index|home)\.\w+)?$'}
    title: {none: [group_word, project_word, workshop, conference]}
  front_of_a_profile:
    gives: {role: content, class: person}
    weight: 0.8
    page: {front: true}
    slot: {name: {}}
    top: {none: [we_are]}
  # What speaks against one
  name_not_in_view:
    gives: {role: content, class: person}
    weight: -3
    headline: {lacks: [name]}
    title: {lacks: [name]}
    page: {front: false}
  no_academic_life:
    gives: {role: content, class: person}
    weight: -2
    text: {none: [academic, faculty, postdoc, phd, master, undergraduate, staff, bio_sections, first_degree, master_degree]}
    links: {none: [profile_links]}
  sells_something:
    gives: {role: content, class: person}
    weight: -4
    text: {any: [commerce], none: [scholarly]}
  headed_as_event:
    gives: {role: content, class: person}
    weight: -3
    headline: {any: [workshop, conference]}
    top: {none: [i_am]}
  headed_as_group:
    gives: {role: content, class: person}
    weight: -2
    headline: {any: [group_word]}
    top: {none: [i_am]}
    page: {front: true}
  titled_as_group:
    gives: {role: content, class: person}
    weight: -3
    title: {pattern: '(?i)^[^|:·–-]* (?:group|lab|laboratory|project)$'}
    top: {none: [i_am, faculty, phd, postdoc]}

  page_of_a_person:
    gives: {role: part, class: person}
    weight: 1
    name: {any: [contact, home, bio_sections]}

  # Lists of people
  named_as_people_list:
    gives: {role: list, class: person}
    weight: 7
    name: {any: [people_list]}
    text: {count: {person_name: 2}}
  names_in_columns:
    description: The list finder also reads names that run over two cells or lines, and bare given names.
    gives: {role: list, class: person}
    weight: 4
    name: {any: [people_list]}
    text: {entries: {organization.members: 2}}
  group_of_names:
    gives: {role: list, class: person}
    weight: 6
    name: {any: [group_page]}
    page: {front: false}
    text: {entries: {person_name: 3}}
  named_as_a_page_of_members:
    gives: {role: list, class: person}
    weight: 6
    name: {any: [kind_of_member, doctoral, masters, bachelors, graduate, postdoc, visiting, left_us], none: [people_list]}
    text: {entries: {organization.members: 2}}
  opens_with_members:
    gives: {role: list, class: person}
    weight: 5
    name: {none: [people_list, news, projects, paper_list]}
    title: {lacks: [name]}
    text: {count: {member_list: 3}, none: [committee, course_words]}
    top: {entries: {organization.members: 4}}
    page: {front: false, format: [html]}
  heads_page_is_no_list:
    gives: {role: list, class: person}
    weight: -7
    name: *head
    headline: {slots: [name]}
    headings: {any: [career_heads]}
  headed_as_people_list:
    gives: {role: list, class: person}
    weight: 4
    headline: {any: [people_list]}
    page: {front: false}
    text: {entries: {person_name: 4}}
