# Who belongs to a group or works on a project.

concepts:
  member_list:
    [people, person, member, membership, labmembers, groupmembers, team, ourteam, staff, faculty, student, personnel,
     directory, researchers, scientists, who we are, about us, meet the, meet our, our group, my group, the crew, crew,
     roster, left to right, advisee, mentee, advising, supervision, mentoring, mentorship, trainee, grads, undergrads,
     undergraduates, postdocs, postdoctoral, post-docs, fellows, interns, visitors, guests, alumni, alumnae, alums,
     graduates, principal investigator, investigators, pi, lab head, group leader, lab director, director, head of,
     leadership, professors, candidates, assistants, associates, technicians, engineers, external phd,
     external doctoral, teaching assistants, teaching staff, teaching fellows, participants, contributors, home pages,
     homepages, personal pages]
  collaborator: [collaborator, external collaborator, friend, lab mascot, mascot, lab dog, lab cat, lab pet]
  outsiders:
    [collaborators, collaboration, collaborating, friends, partners, co-authors, coauthors, external, sponsors, funders,
     funding, funded by, supported by, advisory board, advisory committee, advisors, mentors, thesis committee,
     committee member, committees, acknowledg*, thanks, pets, dogs, cats, mascots, furry, four-legged, honorary,
     speakers, references, editorial board, we work with, working with us, worked with, allies, consortium]
  not_members:
    [prospective, openings, open positions, vacancies, join, joining, hiring, how to apply, news, publications, papers,
     photos, gallery, pictures, awards, contact us, events, courses, teaching, talks, testimonials, lab life,
     group life, outings, activities, meetings, reading group, journal club, seminars, handbook, retreat, stories,
     experiences, interviews, media, press, honors, cookies, consent, blogroll, recent posts, comments, thoughts on,
     leave a reply, links]
  still_here: [current, currently, is now, am now, present, active, ongoing]

  leads:
    [pi, co-pi, principal investigator, principle investigator, lab head, head of lab, head of the lab, head of group,
     head of the group, group head, group leader, group lead, lab leader, lab lead, lab director, faculty, professor*,
     lecturer, assistant prof, associate prof, team leader, emeritus, academic staff, academics, chair holder]
  doctoral:
    [doctoral, ph.d. student, ph. d. student, ph.d. researcher, phd scholar, ph.d. scholar, phd intern, dphil,
     graduate fellow, md-phd, mstp, pursue a phd, pursuing a phd, undertake a phd, md/phd student, ms/phd student,
     m.s.-ph.d. student, integrated phd, integrated ms, phd student, phd candidate, ph.d. candidate, doctoral student,
     doctoral candidate, doctoral researcher, phd researcher, phd fellow, phd research*]
  masters:
    [master's, masters, master student, master thesis, master candidate, master researcher, master research*,
     masc student, m.a.sc. student, mtech student, m.tech. student, mres student, m.eng. student, msc candidate,
     ms candidate, m.s. candidate, m.sc. candidate, msc thesis, ms researcher, mse student, ma student, mcs student,
     m.s student]
  bachelors:
    [undergrad*, under-graduate, ug, bachelor student, bachelors, bachelor's, bachelor thesis, honours, honors student,
     honors thesis, reu, urop, bs student, b.s. student, b.sc. student, btech student, b.tech. student, sophomore,
     freshman, final year project]
  after_phd: [post-graduate researcher, pdra, pdf fellow]
  employed:
    [research scientist, staff scientist, senior scientist, project scientist, research engineer, software engineer,
     software developer, lab manager, laboratory manager, project manager, program manager, technician, technologist,
     lab tech, coordinator, administrat*, secretary, programmer, research staff, technical staff, support staff,
     research specialist, bioinformatician, data scientist, data analyst, biostatistician, nurse, research support,
     postbac*, post-bac*, predoc*, pre-doc*, junior research fellow, project assistant, project associate]
  visiting: [visiting, visitor, guest, exchange student, guest researcher, visiting phd student, visiting ph.d. student]
  left_us:
    [alumni, alumnus, alumna, alumnae, alum, former member, former lab member, former group member, past member, now at,
     now with, first employment, first position, first job, next position, current position, hall of fame, in memoriam]
  formerly:
    [former, formerly, past, previous, previously, graduated, graduates, completed, gone, ex, where are they now,
     paths crossed]
  # These say less by themselves: a degree may be held or sought, and many kinds of people are researchers.
  sought_phd: [phd, ph.d, phds]
  sought_master: [master, msc, m.sc., ms, m.s., masc, mtech, m.tech, mphil, meng, m.eng., mres]
  sought_bachelor: [bachelor, bsc, b.sc., btech, b.tech, bs, b.s., class of, major, majoring]
  graduate:
    [graduate, grad, graduate student, grad student, graduate researcher, graduate research assistant, research scholar,
     research student, postgraduate, rotation student]
  fellow: [research fellow]
  titled: [prof, director, head, leader, led by, headed by, directed by]
  worker:
    [staff, researcher, scientist, engineer, research assistant, research associate, assistant, developer, manager,
     specialist, analyst]
  trainee: [intern, student assistant]
  of_another:
    [advisor, adviser, advised by, advised with, coadvis*, supervisor, supervised by, supervised with, cosupervis*,
     jointly with, joint with, with prof*, with dr, mentor, mentored, co-mentor*, host, hosted, co-hosted, working with,
     previously, formerly, prior to, before, received, obtained, earned, completed, graduated from, did my, did her,
     did his, education, fax]
  place_of_work:
    [lab, labs, laboratory, group, center, centre, project, building, campus, program, programme, inc, ltd, llc, gmbh,
     corp]
  led_by:
    [led by, headed by, directed by, run by, founded by, direction of, leadership of, lab of, laboratory of, group of]
  own_page:
    [home page, homepage, home, website, web site, webpage, web page, web, www, personal, globe, profile, bio,
     read more, more]
  profile_elsewhere:
    [github, gitlab, linkedin, twitter, x.com, bsky, bluesky, mastodon, facebook, instagram, youtube, scholar, orcid,
     researchgate, dblp, arxiv, doi, pubmed, semanticscholar, thesis, dissertation, cv, resume]

slots:
  organization.members:
    description: Its people, past ones too, each with a position there. Collaborators are none.
    type: person
    same_as: schema:member
    many: true
    inverse: member_of
    also_on: [list, person]
    implied: {name: "{owner}'s group", owner: {position: faculty}}
    record: &member {position: choice, email: email, phone: phone, homepage: link}
    not_fields: [of_another]
    cut_at: [place_of_work]
    other_lists: [collaborator, outsiders, not_members]
    cards: &person_cards
      choices:
        faculty: [faculty, leads, titled]
        postdoc: [postdoc, after_phd, fellow]
        phd: [doctoral, sought_phd, graduate]
        master: [master, masters, sought_master]
        undergraduate: [bachelors, sought_bachelor, trainee]
        staff: [employed, worker]
        visitor: [visiting]
        alumni: [left_us, formerly]
      vague: [sought_phd, sought_master, graduate, sought_bachelor, fellow, titled, worker, trainee, formerly]
      past: alumni
      current: still_here
      links: own_page
      not_links: profile_elsewhere
    find:
      - {list_under: member_list, weight: 4.5}
      - {list_under: member_list, page_named: group_page, weight: 4.4}
      - {in: top, after: led_by, page_says: group_word, unless: {page_says: i_am, page_named: people_list, under: news, before: place_of_work}, weight: 4}
    weigh: [{page_named: [not_members, inner_page], unless: {page_named: people_list}, weight: -4}]

  project.members:
    description: The people who work on it, or did.
    type: person
    same_as: schema:member
    many: true
    inverse: works_on
    also_on: [list]
    record: *member
    not_fields: [of_another]
    cut_at: [place_of_work]
    other_lists: [not_members]
    cards: *person_cards
    find: [{list_under: [member_list, collaborator], weight: 3.5}]

  person.member_of: {type: organization, same_as: "schema:memberOf", many: true}
  person.works_on: {type: project, many: true}
