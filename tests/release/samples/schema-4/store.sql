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
    author text,
    result text,
    request text COLLATE pg_catalog."C",
    events text NOT NULL,
    digest text NOT NULL,
    table_events text,
    parent text COLLATE pg_catalog."C"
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
    unsummarised integer,
    parent text COLLATE pg_catalog."C",
    family text COLLATE pg_catalog."C",
    request text COLLATE pg_catalog."C",
    table_status text COLLATE pg_catalog."C",
    table_due bigint,
    table_state text,
    state bytea,
    deal text COLLATE pg_catalog."C",
    copy_of text
);


--
-- Name: tablegame_uptimes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tablegame_uptimes (
    started bigint NOT NULL,
    alive bigint NOT NULL
);


--
-- Data for Name: tablegame_changes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_changes VALUES (1798857110372089, '06640d0f10bef997fa75528927bedad4de', 0, 'created', 0, 2, 1798857110372089, NULL, NULL, NULL, '* dealer 1
* shuffle 3H 9S KD 6H 4D AH KH 2H 10D 7S 6D 8D QH 6S 8H 8C AS 10H JC 2S 2C 9C 5H JD 4C QC 7H QD JK 3D 3S 5D KC 8S 5S 7C QS 10C KS 4H JH 4S 6C 10S AD 5C 3C 2D 9D AC 7D 9H JS', '526be0e1916aae19e9aaf9a4', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110393535, '06640d0f10bef997fa75528927bedad4de', 1, 'moved', 2, 3, 1798857110393535, NULL, NULL, '0 "first"', '0 swap 4D stock', '697e99aad5836197581d08d4', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110395002, '06640d0f10bef997fa75528927bedad4de', 2, 'moved', 3, 4, 1798857110395002, NULL, NULL, NULL, '0 pass', 'a3bde739ff8ab576b49e750d', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110397176, '06640d0f10bef997fa75528927bedad4de', 3, 'moved', 4, 5, 1798857110397176, NULL, NULL, NULL, '1 swap 8D stock', '5c16b7c881d890e9f67eb06c', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110399235, '06640d0f10bef997fa75528927bedad4de', 4, 'taken_back', 5, 6, 1798857110399235, '17', NULL, NULL, '< 3 * stock 7H JS 2S 10C QC 3S 5D 9C AC 4S JK AD 7D 4C AS 10H 7C JH JC QD KS 9H 9D 2C 8S KC 5C 10S QS 3D JD 5S 6C 4H 2D 5H 3C', 'd61794023b46fbc8852a4385', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110403413, '06640d0f10bef997fa75528927bedad4de', 5, 'renamed', 6, 6, 1798857110403413, NULL, NULL, NULL, '', 'ca34df059215d31a8d547155', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110404760, '06640d0f113e988cd986043084a81564ea', 0, 'created', 0, 2, 1798857110404760, NULL, NULL, '4be469d3d9dc0f7ed1521681', '* dealer 1
* shuffle 3H 9S KD 6H 4D AH KH 2H 10D 7S 6D 8D QH 6S 8H 8C AS 10H JC 2S 2C 9C 5H JD 4C QC 7H QD JK 3D 3S 5D KC 8S 5S 7C QS 10C KS 4H JH 4S 6C 10S AD 5C 3C 2D 9D AC 7D 9H JS', '1271568ea2671bfd13a74ec9', NULL, '06640d0f10bef997fa75528927bedad4de');
INSERT INTO public.tablegame_changes VALUES (1798857110406315, '06640d0f1144ab3128f3f9cbbac75e230b', 0, 'created', 0, 2, 1798857110406315, NULL, NULL, NULL, '', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110406964, '06640d0f1144ab3128f3f9cbbac75e230b', 1, 'deleted', 2, 2, 1798857110406965, NULL, NULL, NULL, '', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110580849, '06640d0f13ee711dc7984367c9073483c3', 0, 'created', 0, 2, 1798857110580849, NULL, NULL, NULL, '* dealer 0
* shuffle 8 Q 2 K JK 5 J JK 3 6 8 10 4 JK 3 J 9 8 2 4 J Q 5 9 JK 2 7 9 6 10 A 3 6 10 Q A A 6 3 10 10 10 7 2 4 8 J A 7 9 K A 8 4 6 3 9 2 2 5 K J 7 J 5 4 6 3 Q Q K 8 A K 4 K J 10 7 7 5 7 Q A K 9 4 9 9 Q 7 8 A JK 10 JK 4 Q 6 2 5 3 5 8 3 6 5 K 2 J', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110587041, '06640d0f13ee711dc7984367c9073483c3', 1, 'moved', 2, 3, 1798857110587041, NULL, NULL, NULL, '0 give K', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110589761, '06640d0f13ee711dc7984367c9073483c3', 2, 'moved', 3, 4, 1798857110589761, NULL, NULL, NULL, '1 give JK', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110590863, '06640d0f13ee711dc7984367c9073483c3', 3, 'moved', 4, 5, 1798857110590863, NULL, NULL, NULL, '2 give JK', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110591888, '06640d0f13ee711dc7984367c9073483c3', 4, 'moved', 5, 6, 1798857110591888, NULL, NULL, NULL, '3 give 2', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110593126, '06640d0f13ee711dc7984367c9073483c3', 5, 'moved', 6, 7, 1798857110593126, NULL, NULL, NULL, '1 fold', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110595260, '06640d0f13ee711dc7984367c9073483c3', 6, 'moved', 7, 8, 1798857110595260, NULL, NULL, NULL, '2 K enter', '', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110596931, '06640d0f13ee711dc7984367c9073483c3', 7, 'ended', 8, 9, 1798857110596931, NULL, '[{"winners": [0, 2], "scores": [0, 0, 0, 0], "ranks": [1, 2, 1, 2], "reason": "resignation"}, [17, "00000000-0000-0000-0000-000000000007", "daan", null]]', NULL, '"! 3 resignation"', '3dccee697324e3e9132de203', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110632459, '06640d0f14b80b30ec6bbf090fc95b9505', 0, 'table', 0, 0, 1798857110632459, NULL, NULL, NULL, '', 'dbb420dcc84f41347dc9de8a', '[["Opened", {"terms": {"secret": "73b04fdad41ba8f9bb22d1b0fb70424e8181d3844d1bddb7eff255b1746c7ef5", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": true}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": "casual", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110648599, '06640d0f14f717a6a4e719fe09578dd0c1', 0, 'created', 0, 2, 1798857110648599, NULL, NULL, NULL, '* dealer 1
* shuffle 2 6 K 7 K 8 8 3 J 4 A 7 4 10 6 A 3 4 5 K 4 5 10 5 7 A 2 9 Q Q 6 8 J 9 Q 3 10 7 9 3 J K 8 10 Q 6 9 2 A 2 J 5', '8638a72a72a6a64fb46c63df', '[["Opened", {"terms": {"secret": "757ed6b1ddf9a2a9a19911a1f75d71121160c21ad2a5d146cf47171ac6bf1133", "clock": 259200000000, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": true}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": "random", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": "greedy", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}]}], ["Timed", {"clocks": [{"deadline": 1799116310648363, "is_joint": true, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": 1799116310648363, "is_joint": true, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110652696, '06640d0f14f717a6a4e719fe09578dd0c1', 1, 'moved', 2, 3, 1798857110652696, NULL, NULL, NULL, '1 give K', '3961d6cd7a79c21622fe052a', '[["Timed", {"clocks": [{"deadline": 1799116310648363, "is_joint": true, "shown_until": 1798857112652691, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": 1799116310648363, "is_joint": true, "shown_until": 1798857112652691, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110661383, '06640d0f14f717a6a4e719fe09578dd0c1', 2, 'moved', 3, 4, 1798857110661383, NULL, NULL, NULL, '3 give 6', '14f7a35ba071b87a0afc0bc2', '[["Timed", {"clocks": [{"deadline": 1799116310648363, "is_joint": true, "shown_until": 1798857114652691, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": 1799116310648363, "is_joint": true, "shown_until": 1798857114652691, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110663898, '06640d0f14f717a6a4e719fe09578dd0c1', 3, 'moved', 4, 5, 1798857110663898, NULL, NULL, NULL, '0 give A', '31c3ac436c346679885535ef', '[["Timed", {"clocks": [{"deadline": null, "is_joint": false, "shown_until": 1798857110663895, "moved_at": 4, "left": 259199984468}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": 1799116310648363, "is_joint": true, "shown_until": 1798857114652691, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110665216, '06640d0f14f717a6a4e719fe09578dd0c1', 4, 'table', 5, 5, 1798857110665216, NULL, NULL, NULL, '', 'a2556af9505914c5b3314f2d', '[["Asked", {"seat": 0, "to": 4, "version": 5}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110668380, '06640d0f15445c9cb9e39a060492ce277a', 0, 'created', 0, 2, 1798857110668380, NULL, NULL, NULL, '* dealer 0
* shuffle 3C 6S 5C AC 2S QC JH 9C JS QD 10H 2D KH AD 5H 3D 7H 6H 7D 8C 3S JD 10C 4S 6D 5D AH JC KS 2C 10D 9H 5S QH 6C JK KC 7C 3H 9D 10S 4C 7S 8H 8D 4D 9S AS 2H 8S KD QS 4H', '79a20de66442c4113c013aec', '[["Opened", {"terms": {"secret": "b83113070b1738e31b9bc3937a88e3d4d0a774aa8a99a57bb8717102fe258078", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": false}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110669679, '06640d0f15445c9cb9e39a060492ce277a', 1, 'table', 2, 2, 1798857110669679, NULL, NULL, NULL, '', '726ae5d0eb4337bc7f4655b8', '[["HandedOver", {"seat": 0, "bot": "greedy"}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110670156, '06640d0f15445c9cb9e39a060492ce277a', 2, 'table', 2, 2, 1798857110670156, NULL, NULL, NULL, '', '6176bc97ffae85b9eed5936b', '[["HandedOver", {"seat": 1, "bot": "greedy"}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110674208, '06640d0f15445c9cb9e39a060492ce277a', 3, 'moved', 2, 3, 1798857110674208, '"bot"', NULL, NULL, '1 swap KH discard', 'f723af6836649488b19a0a7d', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110676827, '06640d0f15445c9cb9e39a060492ce277a', 4, 'moved', 3, 4, 1798857110676827, '"bot"', NULL, NULL, '1 pass', '76a91c65a7c10c7063a4f3bc', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110678615, '06640d0f15445c9cb9e39a060492ce277a', 5, 'moved', 4, 5, 1798857110678615, '"bot"', NULL, NULL, '0 swap 9C stock', '7793a73ed12bbb04ff708a7a', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110679865, '06640d0f15445c9cb9e39a060492ce277a', 6, 'moved', 5, 6, 1798857110679865, '"bot"', NULL, NULL, '0 meld AD 2D 3D', 'b49e8a62b51034b07e00902c', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110681004, '06640d0f15445c9cb9e39a060492ce277a', 7, 'moved', 6, 7, 1798857110681004, '"bot"', NULL, NULL, '1 swap 10H stock', 'f346bc4ebdcd8275f8747e96', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110682516, '06640d0f15445c9cb9e39a060492ce277a', 8, 'moved', 7, 8, 1798857110682516, '"bot"', NULL, NULL, '1 pass', '727f18a39f6b7d838748c1ab', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110683919, '06640d0f15445c9cb9e39a060492ce277a', 9, 'moved', 8, 9, 1798857110683919, '"bot"', NULL, NULL, '0 swap QC stock', '03968672e2bbd384d5b8a78b', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110686154, '06640d0f15445c9cb9e39a060492ce277a', 10, 'moved', 9, 10, 1798857110686154, '"bot"', NULL, NULL, '0 pass', '9daa309117dbb758ef14942d', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110687511, '06640d0f15445c9cb9e39a060492ce277a', 11, 'moved', 10, 11, 1798857110687511, '"bot"', NULL, NULL, '1 swap JH stock', '033759020f9a13ef659a4232', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110688082, '06640d0f15445c9cb9e39a060492ce277a', 12, 'moved', 11, 12, 1798857110688082, '"bot"', NULL, NULL, '1 pass', '520448fc70ae80b36d051ecb', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110688908, '06640d0f15445c9cb9e39a060492ce277a', 13, 'moved', 12, 13, 1798857110688908, '"bot"', NULL, NULL, '0 swap QD stock', '2dbdf7e64f759cab968783fe', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110689883, '06640d0f15445c9cb9e39a060492ce277a', 14, 'moved', 13, 14, 1798857110689883, '"bot"', NULL, NULL, '0 pass', '03ba3dccb3c583a1437c31ab', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110691667, '06640d0f15445c9cb9e39a060492ce277a', 15, 'moved', 14, 15, 1798857110691667, '"bot"', NULL, NULL, '1 swap JS stock', '0e3088201a5f525e42024640', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110692172, '06640d0f15445c9cb9e39a060492ce277a', 16, 'moved', 15, 16, 1798857110692172, '"bot"', NULL, NULL, '1 pass', '6635287710316eef5d619753', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110694096, '06640d0f15445c9cb9e39a060492ce277a', 17, 'moved', 16, 17, 1798857110694096, '"bot"', NULL, NULL, '0 swap 8C stock', 'd6612db9b933ac521d6ccbf6', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110694598, '06640d0f15445c9cb9e39a060492ce277a', 18, 'moved', 17, 18, 1798857110694598, '"bot"', NULL, NULL, '0 pass', 'd1bc1cfb7893da7a2434bd7b', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110695167, '06640d0f15445c9cb9e39a060492ce277a', 19, 'moved', 18, 19, 1798857110695167, '"bot"', NULL, NULL, '1 swap 7D stock', 'b4910adc15cdb13f67380aa5', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110695747, '06640d0f15445c9cb9e39a060492ce277a', 20, 'moved', 19, 20, 1798857110695747, '"bot"', NULL, NULL, '1 pass', '35a04aebc3d7cf89ec138cb0', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110698135, '06640d0f15445c9cb9e39a060492ce277a', 21, 'moved', 20, 21, 1798857110698135, '"bot"', NULL, NULL, '0 swap JD stock', 'c2a6997b9eff03d0a7351c59', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110700171, '06640d0f15445c9cb9e39a060492ce277a', 22, 'moved', 21, 22, 1798857110700171, '"bot"', NULL, NULL, '0 pass', '1101262c3fe7eaa5670bf674', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110706231, '06640d0f15445c9cb9e39a060492ce277a', 23, 'moved', 22, 23, 1798857110706231, '"bot"', NULL, NULL, '1 swap 10C stock', '41e8213ee6d75974e479074c', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110706766, '06640d0f15445c9cb9e39a060492ce277a', 24, 'moved', 23, 24, 1798857110706766, '"bot"', NULL, NULL, '1 pass', '9e3fa3035cc9fa87948896cc', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110710177, '06640d0f15445c9cb9e39a060492ce277a', 25, 'moved', 24, 25, 1798857110710177, '"bot"', NULL, NULL, '0 swap 6H stock', '5fe587dd6507e53426205791', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110714164, '06640d0f15445c9cb9e39a060492ce277a', 26, 'moved', 25, 26, 1798857110714164, '"bot"', NULL, NULL, '0 pass', 'c29ae4d839f73b9d50fa00d9', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110718406, '06640d0f15445c9cb9e39a060492ce277a', 27, 'moved', 26, 27, 1798857110718406, '"bot"', NULL, NULL, '1 swap 6D stock', '2fd77931fdde35ec3ab3670f', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110722247, '06640d0f15445c9cb9e39a060492ce277a', 28, 'moved', 27, 28, 1798857110722247, '"bot"', NULL, NULL, '1 pass', '164d4bbf09f69541df5d8545', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110726277, '06640d0f15445c9cb9e39a060492ce277a', 29, 'moved', 28, 29, 1798857110726277, '"bot"', NULL, NULL, '0 swap 5D stock', '9e728e41b5e8e10d231a8ef1', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110730241, '06640d0f15445c9cb9e39a060492ce277a', 30, 'moved', 29, 30, 1798857110730241, '"bot"', NULL, NULL, '0 pass', 'bd3ae0c17cf904e8b3c139ea', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110734257, '06640d0f15445c9cb9e39a060492ce277a', 31, 'moved', 30, 31, 1798857110734257, '"bot"', NULL, NULL, '1 swap 7H stock', '41de75c5b17d6ca9ee897b84', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110738210, '06640d0f15445c9cb9e39a060492ce277a', 32, 'moved', 31, 32, 1798857110738210, '"bot"', NULL, NULL, '1 pass', '8b54cc95a83fa2c8a8d648c5', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110742239, '06640d0f15445c9cb9e39a060492ce277a', 33, 'moved', 32, 33, 1798857110742239, '"bot"', NULL, NULL, '0 swap JC stock', 'fbef7081014cfb1f8ecfeb42', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110742911, '06640d0f15445c9cb9e39a060492ce277a', 34, 'moved', 33, 34, 1798857110742911, '"bot"', NULL, NULL, '0 pass', '508f21aa97b7e1f8962c51e1', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110746233, '06640d0f15445c9cb9e39a060492ce277a', 35, 'moved', 34, 35, 1798857110746233, '"bot"', NULL, NULL, '1 swap KS stock', 'faa4eba334576b91af408828', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110747352, '06640d0f15445c9cb9e39a060492ce277a', 36, 'moved', 35, 36, 1798857110747352, '"bot"', NULL, NULL, '1 pass', 'cfca5beb12f208b6514057a2', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110750180, '06640d0f15445c9cb9e39a060492ce277a', 37, 'moved', 36, 37, 1798857110750180, '"bot"', NULL, NULL, '0 swap 6S stock', '1d34d38127a8bf634be0430c', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110751012, '06640d0f15445c9cb9e39a060492ce277a', 38, 'moved', 37, 38, 1798857110751012, '"bot"', NULL, NULL, '0 pass', '0ac9be1f825e1b7d42944090', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110758696, '06640d0f15445c9cb9e39a060492ce277a', 39, 'moved', 38, 39, 1798857110758696, '"bot"', NULL, NULL, '1 swap 10D stock', 'cbf5c5c71a0f5d4ce5896baf', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110760736, '06640d0f15445c9cb9e39a060492ce277a', 40, 'moved', 39, 40, 1798857110760736, '"bot"', NULL, NULL, '1 meld 5C 5H 5S', '07a725544b35fd2a50b9f0c5', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110763535, '06640d0f15445c9cb9e39a060492ce277a', 41, 'moved', 40, 41, 1798857110763535, '"bot"', NULL, NULL, '0 swap 9H stock', 'a58b58bc80427b015bdf87de', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110765573, '06640d0f15445c9cb9e39a060492ce277a', 42, 'moved', 41, 42, 1798857110765573, '"bot"', NULL, NULL, '0 pass', 'f226b70b52bffd9e9e9bbaae', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110766945, '06640d0f15445c9cb9e39a060492ce277a', 43, 'moved', 42, 43, 1798857110766945, '"bot"', NULL, NULL, '1 swap AH stock', 'e7b9af23c44634cdf45f7566', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110768284, '06640d0f15445c9cb9e39a060492ce277a', 44, 'moved', 43, 44, 1798857110768284, '"bot"', NULL, NULL, '1 pass', '69a5654f6d1d320bae72a138', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110769048, '06640d0f15445c9cb9e39a060492ce277a', 45, 'moved', 44, 45, 1798857110769048, '"bot"', NULL, NULL, '0 swap QH stock', '0f6e2e0113bdebbf5e1c52a6', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110770305, '06640d0f15445c9cb9e39a060492ce277a', 46, 'moved', 45, 46, 1798857110770305, '"bot"', NULL, NULL, '0 meld AC 2C JK=3C', 'f36f3af889bcd9c4f43bd567', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110771198, '06640d0f15445c9cb9e39a060492ce277a', 47, 'moved', 46, 47, 1798857110771198, '"bot"', NULL, NULL, '1 swap 6C stock', 'b01146c558d5fc3dd253754d', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110771690, '06640d0f15445c9cb9e39a060492ce277a', 48, 'moved', 47, 48, 1798857110771690, '"bot"', NULL, NULL, '1 pass', 'ed819fa6047ca35688e6e1f7', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110774135, '06640d0f15445c9cb9e39a060492ce277a', 49, 'moved', 48, 49, 1798857110774135, '"bot"', NULL, NULL, '0 swap 4S stock', '79d2450fcbccc41312ef20b9', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110775116, '06640d0f15445c9cb9e39a060492ce277a', 50, 'moved', 49, 50, 1798857110775116, '"bot"', NULL, NULL, '0 pass', '0324f0c0fe995db428d67d00', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110776450, '06640d0f15445c9cb9e39a060492ce277a', 51, 'moved', 50, 51, 1798857110776450, '"bot"', NULL, NULL, '1 swap KC stock', 'f2792b74f4cbbd2327dd53ca', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110777610, '06640d0f15445c9cb9e39a060492ce277a', 52, 'moved', 51, 52, 1798857110777610, '"bot"', NULL, NULL, '1 meld 3C 3H 3S', '08d8fd0ef3ea1c99b72b5713', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110785058, '06640d0f15445c9cb9e39a060492ce277a', 53, 'moved', 52, 53, 1798857110785058, '"bot"', NULL, NULL, '0 swap 7C stock', 'd2ab6f23419843eea7286f16', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110785730, '06640d0f15445c9cb9e39a060492ce277a', 54, 'moved', 53, 54, 1798857110785730, '"bot"', NULL, NULL, '0 pass', '20e410f87b71f97b4a70b3c5', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110786488, '06640d0f15445c9cb9e39a060492ce277a', 55, 'moved', 54, 55, 1798857110786488, '"bot"', NULL, NULL, '1 swap 2S stock', '8b60d1ee18d7ac5998f45385', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110787382, '06640d0f15445c9cb9e39a060492ce277a', 56, 'moved', 55, 56, 1798857110787382, '"bot"', NULL, NULL, '1 pass', 'bacee04ee1b5f5e8455054da', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110788023, '06640d0f15445c9cb9e39a060492ce277a', 57, 'moved', 56, 57, 1798857110788023, '"bot"', NULL, NULL, '0 swap 9D stock', '73fb182127aa46f28d8a25d4', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110789061, '06640d0f15445c9cb9e39a060492ce277a', 58, 'moved', 57, 58, 1798857110789061, '"bot"', '[{"winners": [0], "scores": [0, 10], "ranks": [1, 2], "reason": "finished"}, [17, 42]]', NULL, '0 add 3 4C', '4e74cf60b26da5c5254abc43', NULL, NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110792985, '06640d0f172b193035c5b4ac24bd3ac537', 0, 'table', 0, 0, 1798857110792985, NULL, NULL, '366c6f5908c338cb5dd9b2b1', '', '8468514d9ea0b1462895896e', '[["Opened", {"terms": {"secret": "b83113070b1738e31b9bc3937a88e3d4d0a774aa8a99a57bb8717102fe258078", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": false}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": null, "has_come": true, "has_accepted": false, "is_forgotten": false, "notice": null}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110797869, '06640d0f15445c9cb9e39a060492ce277a', 59, 'table', 58, 58, 1798857110797869, NULL, NULL, NULL, '', '0c7cad0b8fea5ea90b3bd090', '[["Rematched", {"next": "06640d0f172b193035c5b4ac24bd3ac537"}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110800977, '06640d0f174a51273508fee684f21b87c5', 0, 'created', 0, 2, 1798857110800977, NULL, NULL, NULL, '* dealer 0
* shuffle 2C AH 3S KH 8C JS 5C KC 9D JK 4C AS 5D 9S 6C JD 6S JC 5H QC 10D 9C 9H 3C 6H KD QS QH 4H 2D 8H 7H 8S 6D 5S 7D JH 10C AD 3H 2S 3D 8D KS 7C 7S 4S 2H 10H 10S 4D AC QD', 'b35530a68b6ca35c605d6219', '[["Opened", {"terms": {"secret": "e16e1edd3c969485c48a54b45927678716fda5eb71be73368f722df712bd63e0", "clock": null, "on_timeout": "bot", "waits_for_all": true, "hints": false, "take_backs": true}, "places": [{"user": 17, "bot": null, "has_come": false, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": null, "has_come": false, "has_accepted": true, "is_forgotten": false, "notice": null}]}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857110803999, '06640d0f174a51273508fee684f21b87c5', 1, 'table', 2, 2, 1798857110803999, NULL, NULL, NULL, '', 'b2a172c777f25a2852b22eb2', '[["Came", {"seat": 0}]]', NULL);
INSERT INTO public.tablegame_changes VALUES (1798857113309782, '06640d0f174a51273508fee684f21b87c5', 2, 'table', 2, 2, 1798857113309782, NULL, NULL, NULL, '', 'a662143864335dccf9d433d7', '[["Warned", {"seat": 1, "notice": {"by": 0, "until": 1798857143309684}}]]', NULL);


--
-- Data for Name: tablegame_headers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_headers VALUES ('06640d0f10bef997fa75528927bedad4de', '60df0be751e77e02c9eef854', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06640d0f113e988cd986043084a81564ea', '25e1a3e431f4cd7f17038007', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06640d0f13ee711dc7984367c9073483c3', 'caec8b85c001f3330a636abe', '{"format": 1, "ruleset": {"name": "keezen", "version": 1, "options": {"team_size": 2, "first_dealer": null}}, "variants": [{"name": "dog", "version": 1, "options": {}}], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06640d0f14b80b30ec6bbf090fc95b9505', '7494ece6c4b5feb3ab4f9be7', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {"date": "2027-01-02"}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06640d0f14f717a6a4e719fe09578dd0c1', 'b8f25672198f27a86c6b50d6', '{"format": 1, "ruleset": {"name": "keezen", "version": 1, "options": {"team_size": 2, "packs": null, "first_dealer": null}}, "variants": [], "position": null, "language": null, "meta": {"date": "2027-01-02"}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06640d0f15445c9cb9e39a060492ce277a', '924489394ec312716a05b632', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 1, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {"date": "2027-01-02"}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06640d0f172b193035c5b4ac24bd3ac537', '6286a13acea112a1f738c06b', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 1, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {"date": "2027-01-02"}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06640d0f174a51273508fee684f21b87c5', 'a29f48240e52862cb6fbb841', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {"date": "2027-01-02"}, "notes": {}}');


--
-- Data for Name: tablegame_schema; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_schema VALUES (4);


--
-- Data for Name: tablegame_seats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_seats VALUES ('06640d0f10bef997fa75528927bedad4de', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f10bef997fa75528927bedad4de', 1, '42', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f113e988cd986043084a81564ea', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f113e988cd986043084a81564ea', 1, '42', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f13ee711dc7984367c9073483c3', 0, '17', 1);
INSERT INTO public.tablegame_seats VALUES ('06640d0f13ee711dc7984367c9073483c3', 1, '"00000000-0000-0000-0000-000000000007"', 1);
INSERT INTO public.tablegame_seats VALUES ('06640d0f13ee711dc7984367c9073483c3', 2, '"daan"', 1);
INSERT INTO public.tablegame_seats VALUES ('06640d0f14b80b30ec6bbf090fc95b9505', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f14f717a6a4e719fe09578dd0c1', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f14f717a6a4e719fe09578dd0c1', 2, '42', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f15445c9cb9e39a060492ce277a', 0, '17', 1);
INSERT INTO public.tablegame_seats VALUES ('06640d0f15445c9cb9e39a060492ce277a', 1, '42', 1);
INSERT INTO public.tablegame_seats VALUES ('06640d0f172b193035c5b4ac24bd3ac537', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f172b193035c5b4ac24bd3ac537', 1, '42', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f174a51273508fee684f21b87c5', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06640d0f174a51273508fee684f21b87c5', 1, '42', 0);


--
-- Data for Name: tablegame_summaries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_summaries VALUES ('06640d0f10bef997fa75528927bedad4de', '"rami"', '[]', '["Anne", "Bruno P."]', '[17, 42]', 1798857110372089, 1798857110399235, 6, ',0,', NULL, 'ca34df059215d31a8d547155', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x8da568616e64739297a23843a23644a3313044a24b44a23348a25148a24b4897a23844a24148a23248a23648a23653a23753a23953a573746f636bdc0025a23748a24a53a23253a3313043a25143a23353a23544a23943a24143a23453a24a4ba24144a23744a23443a24153a3313048a23743a24a48a24a43a25144a24b53a23948a23944a23243a23853a24b43a23543a3313053a25153a23344a24a44a23553a23643a23448a23244a23548a23343a76469736361726491a23848a56d656c647390a47475726e00a57068617365a76465706f736974a66465616c657201a6746f74616c73920000a469646c6500a870726f6772657373c3a5726f756e6401aa6c6173745f726f756e64c0a46f766572c2', 'shuffle b485ffa0d837c013cfeb7dc6', NULL);
INSERT INTO public.tablegame_summaries VALUES ('06640d0f113e988cd986043084a81564ea', '"rami"', '[]', '["Anne", "Bruno P."]', '[17, 42]', 1798857110404760, 1798857110404760, 2, ',0,', NULL, '1271568ea2671bfd13a74ec9', NULL, '06640d0f10bef997fa75528927bedad4de', '06640d0f10bef997fa75528927bedad4de', '54f92b7c94ad3d457a9e7439', NULL, NULL, NULL, '\x8da568616e64739297a23444a23644a3313044a24b44a23348a25148a24b4897a23844a24148a23248a23648a23653a23753a23953a573746f636bdc0026a23843a24153a3313048a24a43a23253a23243a23943a23548a24a44a23443a25143a23748a25144a24a4ba23344a23353a23544a24b43a23853a23553a23743a25153a3313043a24b53a23448a24a48a23453a23643a3313053a24144a23543a23343a23244a23944a24143a23744a23948a24a53a76469736361726491a23848a56d656c647390a47475726e00a57068617365a473776170a66465616c657201a6746f74616c73920000a469646c6500a870726f6772657373c2a5726f756e6401aa6c6173745f726f756e64c0a46f766572c2', '', '06640d0f10bef997fa75528927bedad4de');
INSERT INTO public.tablegame_summaries VALUES ('06640d0f13ee711dc7984367c9073483c3', '"keezen"', '["dog"]', '["Anne", "Chlo\u00e9", "Daan", "Seat 3"]', '[17, "00000000-0000-0000-0000-000000000007", "daan", null]', 1798857110580849, 1798857110596931, 9, ',,', '{"winners": [0, 2], "scores": [0, 0, 0, 0], "ranks": [1, 2, 1, 2], "reason": "resignation"}', '3dccee697324e3e9132de203', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x8aa57061776e7394909091a363302a90a568616e64739496a134a139a23130a14aa24a4ba24a4b9095a135a136a138a151a15196a132a133a135a138a14aa24a4ba47475726e03a57068617365a4706c6179a66465616c657200a46465616c01a573746f636bdc0056a24a4ba132a137a139a136a23130a141a133a136a23130a151a141a141a136a133a23130a23130a23130a137a132a134a138a14aa141a137a139a14ba141a138a134a136a133a139a132a132a135a14ba14aa137a14aa135a134a136a133a151a151a14ba138a141a14ba134a14ba14aa23130a137a137a135a137a151a141a14ba139a134a139a139a151a137a138a141a24a4ba23130a24a4ba134a151a136a132a135a133a135a138a133a136a135a14ba132a14aa76469736361726497a132a133a134a138a139a14aa14ba5676966747394a14ba24a4ba24a4ba132a46c61737482a47365617402a46d6f7665a74b20656e746572', 'shuffle 49a93881ad79e096f64e9508', NULL);
INSERT INTO public.tablegame_summaries VALUES ('06640d0f14b80b30ec6bbf090fc95b9505', '"rami"', '[]', '["Anne", "Bot 1", "Seat 2"]', '[17, null, null]', 1798857110632459, 1798857110632459, 0, ',,', NULL, 'dbb420dcc84f41347dc9de8a', NULL, NULL, NULL, NULL, 'open', NULL, '{"terms": {"secret": "73b04fdad41ba8f9bb22d1b0fb70424e8181d3844d1bddb7eff255b1746c7ef5", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": true}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": "casual", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}], "request": null, "next": null, "has_pages": false, "extended_until": 0, "host": 0}', NULL, NULL, NULL);
INSERT INTO public.tablegame_summaries VALUES ('06640d0f14f717a6a4e719fe09578dd0c1', '"keezen"', '[]', '["Anne", "Bot 1", "Bruno", "Bot 3"]', '[17, null, 42, null]', 1798857110648599, 1798857110663898, 5, ',2,', NULL, 'a2556af9505914c5b3314f2d', NULL, NULL, NULL, NULL, 'playing', 1799116310648363, '{"terms": {"secret": "757ed6b1ddf9a2a9a19911a1f75d71121160c21ad2a5d146cf47171ac6bf1133", "clock": 259200000000, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": true}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": "random", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": null, "bot": "greedy", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 1798857110663895, "moved_at": 4, "left": 259199984468}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": 1799116310648363, "is_joint": true, "shown_until": 1798857114652691, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}], "request": {"seat": 0, "to": 4, "version": 5, "agreed": [0], "refused_by": null}, "next": null, "has_pages": false, "extended_until": 0, "host": 0}', '\x8aa57061776e739490909090a568616e64739494a135a136a138a14b94a141a133a137a13795a132a133a134a14aa14b94a134a134a138a23130a47475726e02a57068617365a467697665a66465616c657201a46465616c01a573746f636bdc0020a134a135a23130a135a137a141a132a139a151a151a136a138a14aa139a151a133a23130a137a139a133a14aa14ba138a23130a151a136a139a132a141a132a14aa135a76469736361726490a5676966747394a141a14bc0a136a46c617374c0', 'shuffle 57f6e0fcdd9080b6299b63f3', NULL);
INSERT INTO public.tablegame_summaries VALUES ('06640d0f15445c9cb9e39a060492ce277a', '"rami"', '[]', '["Anne", "Bruno"]', '[17, 42]', 1798857110668380, 1798857110789061, 58, ',,', '{"winners": [0], "scores": [0, 10], "ranks": [1, 2], "reason": "finished"}', '0c7cad0b8fea5ea90b3bd090', NULL, NULL, NULL, NULL, 'over', NULL, '{"terms": {"secret": "b83113070b1738e31b9bc3937a88e3d4d0a774aa8a99a57bb8717102fe258078", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": false}, "places": [{"user": 17, "bot": "greedy", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": "greedy", "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}], "request": null, "next": "06640d0f172b193035c5b4ac24bd3ac537", "has_pages": false, "extended_until": 0, "host": 0}', '\x8da568616e6473929091a3313053a573746f636b9ba23753a23848a23844a23444a23953a24153a23248a23853a24b44a25153a23448a76469736361726491a24b48a56d656c64739493a24144a23244a2334493a23543a23548a2355394a24143a23243a54a4b3d3343a2344393a23343a23348a23353a47475726e00a57068617365a76465706f736974a66465616c657200a6746f74616c7392000aa469646c6500a870726f6772657373c2a5726f756e6401aa6c6173745f726f756e6482a568616e6473929091a3313053a6706f696e747392000aa46f766572c3', 'shuffle a9a58df98f2b8b03293fd818', NULL);
INSERT INTO public.tablegame_summaries VALUES ('06640d0f172b193035c5b4ac24bd3ac537', '"rami"', '[]', '["Anne", "Bruno"]', '[17, 42]', 1798857110792985, 1798857110792985, 0, ',,', NULL, '8468514d9ea0b1462895896e', NULL, NULL, NULL, 'd760c946431f88ec735a00ab', 'inviting', NULL, '{"terms": {"secret": "b83113070b1738e31b9bc3937a88e3d4d0a774aa8a99a57bb8717102fe258078", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": false, "take_backs": false}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": null, "has_come": true, "has_accepted": false, "is_forgotten": false, "notice": null}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}], "request": null, "next": null, "has_pages": false, "extended_until": 0, "host": 0}', NULL, NULL, NULL);
INSERT INTO public.tablegame_summaries VALUES ('06640d0f174a51273508fee684f21b87c5', '"rami"', '[]', '["Anne", "Bruno"]', '[17, 42]', 1798857110800977, 1798857110800977, 2, ',1,', NULL, 'a662143864335dccf9d433d7', NULL, NULL, NULL, NULL, 'playing', 1798857143309684, '{"terms": {"secret": "e16e1edd3c969485c48a54b45927678716fda5eb71be73368f722df712bd63e0", "clock": null, "on_timeout": "bot", "waits_for_all": true, "hints": false, "take_backs": true}, "places": [{"user": 17, "bot": null, "has_come": true, "has_accepted": true, "is_forgotten": false, "notice": null}, {"user": 42, "bot": null, "has_come": false, "has_accepted": true, "is_forgotten": false, "notice": {"by": 0, "until": 1798857143309684}}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}, {"deadline": null, "is_joint": false, "shown_until": 0, "moved_at": -1, "left": 0}], "request": null, "next": null, "has_pages": true, "extended_until": 0, "host": 0}', '\x8da568616e64739297a24b43a24148a24b48a24153a23953a24a53a24a4b97a23243a23443a23543a23843a23544a23944a23353a573746f636bdc0026a24a44a23653a24a43a23548a25143a3313044a23943a23948a23343a23648a24b44a25153a25148a23448a23244a23848a23748a23853a23644a23553a23744a24a48a3313043a24144a23348a23253a23344a23844a24b53a23743a23753a23453a23248a3313048a3313053a23444a24143a25144a76469736361726491a23643a56d656c647390a47475726e01a57068617365a473776170a66465616c657200a6746f74616c73920000a469646c6500a870726f6772657373c2a5726f756e6401aa6c6173745f726f756e64c0a46f766572c2', 'shuffle 3c30fbc411555ce57dfe41bb', NULL);


--
-- Data for Name: tablegame_uptimes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_uptimes VALUES (1798857110806219, 1798857112817101);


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
-- Name: tablegame_schema tablegame_schema_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_schema
    ADD CONSTRAINT tablegame_schema_pkey PRIMARY KEY (version);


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
-- Name: tablegame_uptimes tablegame_uptimes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tablegame_uptimes
    ADD CONSTRAINT tablegame_uptimes_pkey PRIMARY KEY (started);


--
-- Name: tablegame_chains; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tablegame_chains ON public.tablegame_changes USING btree (game, number);


--
-- Name: tablegame_creations; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tablegame_creations ON public.tablegame_summaries USING btree (request) WHERE (request IS NOT NULL);


--
-- Name: tablegame_deals; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_deals ON public.tablegame_summaries USING btree (deal) WHERE (deal <> ''::text);


--
-- Name: tablegame_forks; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_forks ON public.tablegame_summaries USING btree (family) WHERE (family IS NOT NULL);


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
-- Name: tablegame_queue; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_queue ON public.tablegame_summaries USING btree (table_due, updated) WHERE (table_due IS NOT NULL);


--
-- Name: tablegame_tables; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_tables ON public.tablegame_summaries USING btree (table_status, id) WHERE (table_status IS NOT NULL);


--
-- Name: tablegame_unsummarised; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_unsummarised ON public.tablegame_summaries USING btree (id) WHERE (unsummarised = 1);


--
-- PostgreSQL database dump complete
--


