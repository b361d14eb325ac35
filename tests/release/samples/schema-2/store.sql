--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: tablegame_changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_changes (
    "position" bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    kind text NOT NULL,
    since integer NOT NULL,
    version integer NOT NULL,
    "time" bigint NOT NULL,
    actor text,
    result text,
    request text COLLATE pg_catalog."C",
    events text NOT NULL,
    digest text NOT NULL
);


--
-- Name: tablegame_headers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_headers (
    id text NOT NULL COLLATE pg_catalog."C",
    seal text NOT NULL,
    header text NOT NULL
);


--
-- Name: tablegame_schema; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_schema (
    version integer NOT NULL
);


--
-- Name: tablegame_seats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_seats (
    game text NOT NULL COLLATE pg_catalog."C",
    seat integer NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    finished integer NOT NULL
);


--
-- Name: tablegame_summaries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_summaries (
    id text NOT NULL COLLATE pg_catalog."C",
    ruleset text NOT NULL,
    variants text NOT NULL,
    players text NOT NULL,
    users text NOT NULL,
    created bigint NOT NULL,
    updated bigint NOT NULL,
    version integer NOT NULL,
    to_move text NOT NULL,
    outcome text,
    digest text NOT NULL,
    unsummarised integer
);


--
-- Data for Name: tablegame_changes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_changes VALUES (1798210800106503, '06637693f8bc07668483af96115bfa126e', 0, 'created', 0, 2, 1798210800106503, NULL, NULL, NULL, '* dealer 0
* shuffle KC 2H JS 8H QS 2C 4C 3D 9C 9H 3C 9D 5D KD 7S 8C 10D QD QD 7C 6C AD JC 5S QH 3H 10C 4H 5H 10D 2S 8H JD 10S 4D 2H JD 6D 6D 5C 9D 9S JH 8C 4S 10S 2S QS QC 6C AC 4D AS KS 3S 9H QH 3C 7H 10C 6S 8D AH 7H KD 8D 5C 4H 10H 3D KC KH JS 3S 6S 2D KH 7C 6H 8S 4C 3H 10H 5S JK JK 6H 9C 7D QC 5H JK 2C 9S 7S 7D AC 2D JH JC 4S AD JK 5D AS KS 8S AH', '7fda318a85c92f9a0fdf32d2');
INSERT INTO public.tablegame_changes VALUES (1798210800109436, '06637693f8bc07668483af96115bfa126e', 1, 'moved', 2, 3, 1798210800109436, NULL, NULL, '1 "first"', '1 draw stock', '18a829fb888c5c334efd5d21');
INSERT INTO public.tablegame_changes VALUES (1798210800110771, '06637693f8bc07668483af96115bfa126e', 2, 'moved', 3, 4, 1798210800110771, '"stand-in"', NULL, NULL, '1 discard QS', '0b95ae9050ad01eaa852866e');
INSERT INTO public.tablegame_changes VALUES (1798210800111530, '06637693f8bc07668483af96115bfa126e', 3, 'renamed', 4, 4, 1798210800111530, NULL, NULL, NULL, '', '02c384b7b2fe92a814527038');
INSERT INTO public.tablegame_changes VALUES (1798210800129078, '06637693f914367d062c4ecd54444eeb73', 0, 'created', 0, 237, 1798210800129078, NULL, '[{"winners": [1, 3], "scores": [3, 4, 3, 4], "ranks": [2, 1, 2, 1], "reason": "finished"}, [null, 17, 42, null]]', NULL, '* dealer 0
* shuffle 7 Q Q K J 6 J 4 5 10 Q 9 3 J 4 10 5 7 2 3 J K J JK A 6 JK JK 7 7 10 8 4 A 2 6 3 A 6 5 A Q 4 10 K 8 Q J A 9 8 A 4 JK 10 2 8 2 3 7 J 9 2 K 7 K Q JK 8 4 8 3 9 4 Q 10 6 9 8 7 5 5 9 3 K 2 K 9 6 JK A 5 10 A 2 7 4 6 2 5 K 3 8 J 9 6 5 3 10 Q
0 give JK
1 give 3
2 give K
3 give 2
1 fold
2 JK enter
3 fold
0 K enter
2 10 c0-c10
0 4 a0-d12
2 Q c10-d6
0 K enter
2 J swap d6 d12
0 10 a0-a10
2 6 d12-a2
0 9 a10-b3
2 7 a2-a9
0 3 b3-b6
0 give 2
1 give 5
2 give 7
3 give A
2 A enter
3 A enter
0 JK d6-a0
1 A enter
2 A c0-c1
3 7 d0-d7
0 7 a0-ah4 b6-b9
1 JK b0-b9
2 2 a9-a11
3 6 d7-d13
0 fold
1 8 b9-c1
2 3 a11-a14
3 Q d13-a9
1 10 c1-c11
2 4 a14-b2
3 5 a9-a14
1 6 c11-d1
0 give 2
1 give 3
2 give 2
3 give 8
3 4 a14-b2
0 JK enter
1 Q d1-d13
2 A enter
3 A enter
0 9 a0-a9
1 10 d13-a7
2 2 c0-c2
3 3 b2-b5
0 8 a9-b1
1 8 a7-a15
2 J swap c2 a15
3 K d0-d13
0 2 b1-b3
1 8 c2-c10
2 7 a15-b6
0 give J
1 give 9
2 give 2
3 give 3
0 fold
1 K enter
2 Q b6-ch2
3 JK swap d13 c10
1 4 b0-a12
2 fold
3 9 c10-dh3
1 3 a12-a15
3 K enter
0 give 10
1 give 6
2 give 9
3 give 8
1 8 a15-b7
2 fold
3 Q d0-d12
0 fold
1 9 b7-c0
3 6 d12-a2
* shuffle JK 5 J 4 K JK 4 8 8 J 2 A A K J 5 Q 2 6 2 7 J K 5 8 10 2 4 2 9 K 10 7 K A 7 10 8 10 A 10 9 3 6 10 6 Q 9 Q 10 8 K 2 9 3 7 Q 2 A 3 3 7 4 A 3 9 4 5 10 9 6 8 JK 4 A 6 JK J 2 5 Q J 5 6 5 5 K 4 8 9 9 Q 6 4 7 3 3 Q JK J A 7 3 JK Q 7 6 8 J K
0 give J
1 give 2
2 give A
3 give 2
2 K enter
3 K enter
0 A enter
1 A enter
2 JK c0-b12
3 J swap a2 b12
0 4 a0-d12
1 5 d13-a2
2 fold
3 JK d0-d12
0 K enter
1 4 b0-a12
3 5 b12-c1
0 6 a0-a6
1 8 a12-bh4
3 2 c1-c3
0 J swap a6 c3
1 5 a2-a7
3 J swap a6 c3
0 2 a6-a8
1 2 a7-a9
0 give K
1 give 2
2 give 6
3 give 2
3 8 d12-a4
0 10 a8-b2
1 A a9-b4
2 A enter
3 7 a4-a5 c3-c8 dh3-dh4
0 9 b2-b11
1 K enter
2 4 c0-b12
3 10 c8-dh2
0 9 b11-c4
1 10 b0-b10
2 7 ch2-ch3 b12-ch2
3 2 a5-a7
0 8 c4-c12
1 3 b10-b13
2 K enter
3 10 a7-b1
0 6 c12-d2
1 2 b13-b15
2 10 c0-c10
0 give Q
1 give 2
2 give A
3 give 3
0 A enter
1 10 b15-c9
2 Q c10-d6
3 K enter
0 Q d2-d14
1 9 b4-b13
2 3 d6-d9
3 7 b1-b8
0 10 a0-a10
1 6 b13-c3
2 Q d9-a5
3 9 d0-d9
0 2 a10-a12
1 3 c3-c6
2 8 a5-a13
3 2 b8-b10
0 give 5
1 give 3
2 give 9
3 give 6
1 10 c6-d0
2 7 a13-b2 ch3-ch4 ch2-ch3
3 4 d9-d13
0 A enter
1 6 c9-c15
2 9 b2-b11
3 3 b10-b13
0 9 a0-a9
1 3 c15-d2
2 5 b11-c0
3 4 b13-c1
0 8 a12-b4
0 give 2
1 give 5
2 give JK
3 give J
2 2 c0-ch2
3 5 c1-c6
0 JK a9-a10 b4-b5 d14-ah3
1 J swap d0 d13
2 JK enter
3 4 c6-c10
0 A a10-a11
1 6 d13-a3
* shuffle JK Q K A 9 K 6 3 6 3 JK J 8 J 9 7 10 Q 3 10 5 5 9 Q 10 J 9 K 7 Q 7 2 5 2 9 4 7 3 K 8 10 4 6 6 3 A K 8 J K 6 JK 4 A 4 3 6 7 4 JK 10 A Q 4 2 7 2 A 2 5 6 8 JK A 10 10 A Q 9 5 9 8 8 2 A J Q 2 5 4 J K 4 8 J K 5 7 8 Q 7 10 2 3 J 3 JK 5 9 6
0 give 3
1 give JK
2 give 3
3 give 5
3 JK c10-c14 dh2-dh3 d0-dh2
0 J swap a11 d2
1 6 a11-bh1
2 Q c0-c12
3 JK c14-dh1 a3-a5 bh1-bh3
0 Q b5-c1
1 K a5-bh2
2 10 c12-d6
3 fold
0 Q c1-c13
1 fold
2 3 d6-d9
0 3 c13-d0
2 7 d9-a0
0 5 d0-d5
2 A a0-a11
0 K d5-ah2
2 J swap a11 d2
0 give 5
1 give 4
2 give 7
3 give K
0 10 a11-b5
1 K enter
2 9 d2-d11
3 2 b0-b2
0 10 b5-b15
1 J swap b2 b15
2 9 d11-a4
3 8 b15-c7
0 7 b2-b9
1 Q c7-d3
2 6 a4-a10
3 6 d3-d9
0 7 b9-c0
1 3 d9-d12
2 5 a10-a15
3 4 d12-d8
0 7 c0-c7
1 2 d8-d10
2 K a15-b12
3 4 d10-d14
0 give 3
1 give 3
2 give 7
3 give 6
1 6 d14-a4
2 3 b12-b15
3 K a4-bh1', '8d62d76db8dc12fa1dc8bea7');
INSERT INTO public.tablegame_changes VALUES (1798210800131602, '06637693f91e12c1a0c28782108fb01743', 0, 'created', 0, 4, 1798210800131602, NULL, NULL, NULL, '* dealer 0
* shuffle KC 2H JS 8H QS 2C 4C 3D 9C 9H 3C 9D 5D KD 7S 8C 10D QD QD 7C 6C AD JC 5S QH 3H 10C 4H 5H 10D 2S 8H JD 10S 4D 2H JD 6D 6D 5C 9D 9S JH 8C 4S 10S 2S QS QC 6C AC 4D AS KS 3S 9H QH 3C 7H 10C 6S 8D AH 7H KD 8D 5C 4H 10H 3D KC KH JS 3S 6S 2D KH 7C 6H 8S 4C 3H 10H 5S JK JK 6H 9C 7D QC 5H JK 2C 9S 7S 7D AC 2D JH JC 4S AD JK 5D AS KS 8S AH
1 draw stock
1 discard QS', '6cc8e338748d4e22fa400c68');
INSERT INTO public.tablegame_changes VALUES (1798210800133392, '06637693f91e12c1a0c28782108fb01743', 1, 'ended', 4, 5, 1798210800133392, NULL, '[{"winners": [1], "scores": [0, 0], "ranks": [2, 1], "reason": "time out"}, [17, "bruno@example.org"]]', 'end "late"', '"! 0 time out"', '271e323c95c04741b81ad9ef');
INSERT INTO public.tablegame_changes VALUES (1798210800135098, '06637693f92bba28c7be419d23d5fa5c2c', 0, 'created', 0, 7, 1798210800135098, NULL, NULL, NULL, '', '');
INSERT INTO public.tablegame_changes VALUES (1798210800135788, '06637693f92bba28c7be419d23d5fa5c2c', 1, 'deleted', 7, 7, 1798210800135792, NULL, NULL, NULL, '', '');
INSERT INTO public.tablegame_changes VALUES (1798210800136936, '06637693f932e8dd72f17a3b279bfdcb0c', 0, 'created', 0, 1, 1798210800136936, NULL, '[{"winners": [0, 2], "scores": [0, 0, 0, 0], "ranks": [1, 2, 1, 2], "reason": "did not come"}, [null, null, null, null]]', NULL, '"! 1 did not come"', '58373e1f90698ce127dd75ab');


--
-- Data for Name: tablegame_headers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_headers VALUES ('06637693f8bc07668483af96115bfa126e', '4ee733a6e2ad809afc431523', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 500}}, "variants": [{"name": "rami-51", "version": 1, "options": {"cards": 13, "opening": 51}}], "position": null, "language": null, "meta": {"date": "1 mai"}, "notes": {"1": "\u00e0 revoir"}}');
INSERT INTO public.tablegame_headers VALUES ('06637693f914367d062c4ecd54444eeb73', '399d0f9e3cd11dc1ad3ecd35', '{"format": 1, "ruleset": {"name": "keezen", "version": 1, "options": {"team_size": 2, "first_dealer": null}}, "variants": [{"name": "dog", "version": 1, "options": {}}], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06637693f91e12c1a0c28782108fb01743', 'b6a20a272d10ddc3c0f95428', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 500}}, "variants": [{"name": "rami-51", "version": 1, "options": {"cards": 13, "opening": 51}}], "position": null, "language": null, "meta": {"date": "1 mai"}, "notes": {"1": "\u00e0 revoir"}}');
INSERT INTO public.tablegame_headers VALUES ('06637693f932e8dd72f17a3b279bfdcb0c', '3e0bc7a6105cb54df68ac279', '{"format": 2, "ruleset": {"name": "keezen", "version": 1, "options": {"team_size": 2, "packs": null, "first_dealer": null}}, "variants": [], "position": null, "language": null, "meta": {"date": "1 May"}, "notes": {}}');


--
-- Data for Name: tablegame_schema; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_schema VALUES (2);


--
-- Data for Name: tablegame_seats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_seats VALUES ('06637693f8bc07668483af96115bfa126e', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06637693f8bc07668483af96115bfa126e', 1, '"bruno@example.org"', 0);
INSERT INTO public.tablegame_seats VALUES ('06637693f914367d062c4ecd54444eeb73', 1, '17', 1);
INSERT INTO public.tablegame_seats VALUES ('06637693f914367d062c4ecd54444eeb73', 2, '42', 1);
INSERT INTO public.tablegame_seats VALUES ('06637693f91e12c1a0c28782108fb01743', 0, '17', 1);
INSERT INTO public.tablegame_seats VALUES ('06637693f91e12c1a0c28782108fb01743', 1, '"bruno@example.org"', 1);


--
-- Data for Name: tablegame_summaries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_summaries VALUES ('06637693f8bc07668483af96115bfa126e', '"rami"', '["rami-51"]', '["Anne", "Bruno P."]', '[17, "bruno@example.org"]', 1798210800106503, 1798210800110771, 4, ',0,', NULL, '02c384b7b2fe92a814527038', NULL);
INSERT INTO public.tablegame_summaries VALUES ('06637693f914367d062c4ecd54444eeb73', '"keezen"', '["dog"]', '["Anne", "Bruno", "Chlo\u00e9", "Daan"]', '[null, 17, 42, null]', 1798210800129078, 1798210800129078, 237, ',,', '{"winners": [1, 3], "scores": [3, 4, 3, 4], "ranks": [2, 1, 2, 1], "reason": "finished"}', '8d62d76db8dc12fa1dc8bea7', NULL);
INSERT INTO public.tablegame_summaries VALUES ('06637693f91e12c1a0c28782108fb01743', '"rami"', '["rami-51"]', '["Anne", "Bruno P."]', '[17, "bruno@example.org"]', 1798210800131602, 1798210800133392, 5, ',,', '{"winners": [1], "scores": [0, 0], "ranks": [2, 1], "reason": "time out"}', '271e323c95c04741b81ad9ef', NULL);
INSERT INTO public.tablegame_summaries VALUES ('06637693f932e8dd72f17a3b279bfdcb0c', '"keezen"', '[]', '["Anne", "Bruno", "Chlo\u00e9", "Daan"]', '[null, null, null, null]', 1798210800136936, 1798210800136936, 1, ',,', '{"winners": [0, 2], "scores": [0, 0, 0, 0], "ranks": [1, 2, 1, 2], "reason": "did not come"}', '58373e1f90698ce127dd75ab', NULL);


--
-- Name: tablegame_changes tablegame_changes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_changes
    ADD CONSTRAINT tablegame_changes_pkey PRIMARY KEY ("position");


--
-- Name: tablegame_headers tablegame_headers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_headers
    ADD CONSTRAINT tablegame_headers_pkey PRIMARY KEY (id);


--
-- Name: tablegame_seats tablegame_seats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_seats
    ADD CONSTRAINT tablegame_seats_pkey PRIMARY KEY (game, seat);


--
-- Name: tablegame_summaries tablegame_summaries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_summaries
    ADD CONSTRAINT tablegame_summaries_pkey PRIMARY KEY (id);


--
-- Name: tablegame_chains; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tablegame_chains ON public.tablegame_changes USING btree (game, number);


--
-- Name: tablegame_games_of_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_games_of_user ON public.tablegame_seats USING btree (user_id, game);


--
-- Name: tablegame_going_on; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_going_on ON public.tablegame_summaries USING btree (id) WHERE (outcome IS NULL);


--
-- Name: tablegame_going_on_for_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_going_on_for_user ON public.tablegame_seats USING btree (user_id, game) WHERE (finished = 0);


--
-- Name: tablegame_keys; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tablegame_keys ON public.tablegame_changes USING btree (game, request) WHERE (request IS NOT NULL);


--
-- Name: tablegame_unsummarised; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_unsummarised ON public.tablegame_summaries USING btree (id) WHERE (unsummarised = 1);


--
-- PostgreSQL database dump complete
--


