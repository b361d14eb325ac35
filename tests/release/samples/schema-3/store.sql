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
    made_by text,
    result text,
    request text COLLATE pg_catalog."C",
    events text NOT NULL,
    digest text NOT NULL,
    table_events text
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
    table_state text
);


--
-- Data for Name: tablegame_changes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_changes VALUES (1798286467189105, '0663883214c97196a38cc760f65e4680d3', 0, 'created', 0, 2, 1798286467189105, NULL, NULL, 'd2b45988a5afc747d0326fec', '* dealer 0
* shuffle JH 7S 6S 3S QH 9C 8D AH 6D 10H 3D 2C KH 4H 9S 4S 3H 5S AC AD 5C QS 10D 8C 3C 2H 5H 2D JK JC QD 6C JD 10C 2S 7H 4D QC 8H 4C 6H JS 9D 9H 8S 7C AS 7D 5D KS 10S KD KC', '099cbd056fec5b9f41343298', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467191479, '0663883214c97196a38cc760f65e4680d3', 1, 'moved', 2, 3, 1798286467191479, NULL, NULL, '1 "first"', '1 swap 3D stock', '62c593892c4cbf76a774427e', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467192206, '0663883214c97196a38cc760f65e4680d3', 2, 'moved', 3, 4, 1798286467192206, NULL, NULL, NULL, '1 meld JH QH KH', '8c6e38ca15ba23a7d97baaae', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467192619, '0663883214c97196a38cc760f65e4680d3', 3, 'taken_back', 4, 5, 1798286467192619, '17', NULL, NULL, '< 3', '7d2f30c74de142d7e7b09c0e', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467193353, '0663883214da095e94ae9860bf1f0aebb3', 0, 'created', 0, 2, 1798286467193353, NULL, NULL, NULL, '* dealer 0
* shuffle JH 7S 6S 3S QH 9C 8D AH 6D 10H 3D 2C KH 4H 9S 4S 3H 5S AC AD 5C QS 10D 8C 3C 2H 5H 2D JK JC QD 6C JD 10C 2S 7H 4D QC 8H 4C 6H JS 9D 9H 8S 7C AS 7D 5D KS 10S KD KC', '0c90d7b0e447a00e1e14031c', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467194270, '0663883214c97196a38cc760f65e4680d3', 4, 'renamed', 5, 5, 1798286467194270, NULL, NULL, NULL, '', '96d02e234926ac553466e98a', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467203063, '0663883214fff7f8c0a949c3430cf46954', 0, 'table', 0, 0, 1798286467203063, NULL, NULL, '01bbde37a4b65623e242efed', '', 'b1732d465f9e58ebc5fac244', '[["Opened", {"terms": {"secret": "62ff9c57989c7f491303880faf7a28133102c5f721cf9461aa1314e32c86c537", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": true}, "places": [{"user": 17, "bot": null, "has_come": true}, {"user": null, "bot": "casual", "has_come": true}, {"user": null, "bot": null, "has_come": true}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467212865, '06638832152641c3eb75c7a590e6a4ee7f', 0, 'created', 0, 2, 1798286467212865, NULL, NULL, NULL, '* dealer 0
* shuffle Q 8 6 2 A 7 9 A J 2 K 3 5 4 A 3 3 5 K 2 2 8 8 8 9 Q 6 J 5 5 4 7 6 7 J 10 7 10 9 9 A 6 K 4 3 J 4 Q Q K 10 10', 'a1cd8faac6982cbb5d781673', '[["Opened", {"terms": {"secret": "f6556a27d10d8246616164b79b9faafb78276286bba62c1cf70b51d593283cbb", "clock": 259200000000, "on_timeout": "bot", "waits_for_all": false, "hints": false}, "places": [{"user": 17, "bot": null, "has_come": true}, {"user": null, "bot": "random", "has_come": true}, {"user": 42, "bot": null, "has_come": true}, {"user": null, "bot": "greedy", "has_come": true}]}], ["Timed", {"clocks": [{"deadline": 1798545667212100, "is_joint": true, "shown_until": 0}, {"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798545667212100, "is_joint": true, "shown_until": 0}, {"deadline": null, "is_joint": false, "shown_until": 0}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467216198, '06638832152641c3eb75c7a590e6a4ee7f', 1, 'moved', 2, 3, 1798286467216198, NULL, NULL, NULL, '1 give J', 'a6aac634ee0b43b6d5d44249', '[["Timed", {"clocks": [{"deadline": 1798545667212100, "is_joint": true, "shown_until": 1798286469216192}, {"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798545667212100, "is_joint": true, "shown_until": 1798286469216192}, {"deadline": null, "is_joint": false, "shown_until": 0}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467217769, '06638832152641c3eb75c7a590e6a4ee7f', 2, 'moved', 3, 4, 1798286467217769, NULL, NULL, NULL, '3 give A', '42cdb099acefcfc959f2c8b3', '[["Timed", {"clocks": [{"deadline": 1798545667212100, "is_joint": true, "shown_until": 1798286471216192}, {"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798545667212100, "is_joint": true, "shown_until": 1798286471216192}, {"deadline": null, "is_joint": false, "shown_until": 0}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467218601, '06638832152641c3eb75c7a590e6a4ee7f', 3, 'moved', 4, 5, 1798286467218601, NULL, NULL, NULL, '0 give A', '862004b662b6b06652aa6c5f', '[["Timed", {"clocks": [{"deadline": null, "is_joint": false, "shown_until": 1798286467218598}, {"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798545667212100, "is_joint": true, "shown_until": 1798286471216192}, {"deadline": null, "is_joint": false, "shown_until": 0}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467219204, '06638832152641c3eb75c7a590e6a4ee7f', 4, 'table', 5, 5, 1798286467219204, NULL, NULL, NULL, '', '140b6094afc92e3b4fda9f3c', '[["Asked", {"seat": 0, "to": 4, "version": 5}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467222862, '06638832154d4e3f2e10da9a53cd21869c', 0, 'created', 0, 2, 1798286467222862, NULL, NULL, NULL, '* dealer 0
* shuffle 8S 8D 3D 4C 10D 2H 9H JK 8C 6D 3C 3S QC AD 9C KC AS 10C 7C JC JD 5S QS 7S AH 2C 2D 10S KD JS JH 7D KS 5C 6S 4S 4D 2S 9D 3H 4H AC QH 10H KH 7H 9S 5D 6H QD 6C 8H 5H', '855a707bf9564b93d8aba189', '[["Opened", {"terms": {"secret": "21d1bc9356a48830d497721e513d26950da69dd75a2e14f90319bec3fc025c27", "clock": 60000000, "on_timeout": "forfeit", "waits_for_all": false, "hints": false}, "places": [{"user": 17, "bot": null, "has_come": true}, {"user": 42, "bot": null, "has_come": true}]}], ["Timed", {"clocks": [{"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798286527222583, "is_joint": false, "shown_until": 0}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467224994, '06638832154d4e3f2e10da9a53cd21869c', 1, 'table', 2, 2, 1798286467224994, NULL, NULL, NULL, '', '91fa65921a327378490a5d4c', '[["HandedOver", {"seat": 0, "bot": "greedy"}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467226271, '06638832154d4e3f2e10da9a53cd21869c', 2, 'table', 2, 2, 1798286467226271, NULL, NULL, NULL, '', '06a2e32fa9749fec532ba6b8', '[["HandedOver", {"seat": 1, "bot": "greedy"}], ["Timed", {"clocks": [{"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": null, "is_joint": false, "shown_until": 0}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467227495, '06638832154d4e3f2e10da9a53cd21869c', 3, 'moved', 2, 3, 1798286467227495, '"bot"', NULL, NULL, '1 swap QC discard', 'bcc4fbd594f4d20ac9fc00bc', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467228354, '06638832154d4e3f2e10da9a53cd21869c', 4, 'moved', 3, 4, 1798286467228354, '"bot"', NULL, NULL, '1 pass', 'b9ccc8e732d1013261bb5c2f', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467229240, '06638832154d4e3f2e10da9a53cd21869c', 5, 'moved', 4, 5, 1798286467229240, '"bot"', NULL, NULL, '0 swap 4C stock', '2bf48a385914bab5fa359d23', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467230218, '06638832154d4e3f2e10da9a53cd21869c', 6, 'moved', 5, 6, 1798286467230218, '"bot"', NULL, NULL, '0 meld 6D JK=7D 8D', '7f9bad5819b768d3d0388020', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467231100, '06638832154d4e3f2e10da9a53cd21869c', 7, 'moved', 6, 7, 1798286467231100, '"bot"', NULL, NULL, '1 swap 10D stock', '0d6ca3baf759f6ae45f59c61', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467231803, '06638832154d4e3f2e10da9a53cd21869c', 8, 'moved', 7, 8, 1798286467231803, '"bot"', NULL, NULL, '1 pass', '484c5fc651444edfaee486cc', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467232554, '06638832154d4e3f2e10da9a53cd21869c', 9, 'moved', 8, 9, 1798286467232554, '"bot"', NULL, NULL, '0 swap KC stock', '9e94b42da30a6d9fde2ca413', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467233273, '06638832154d4e3f2e10da9a53cd21869c', 10, 'moved', 9, 10, 1798286467233273, '"bot"', NULL, NULL, '0 pass', '99014b5e28b9161615a1c74e', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467233990, '06638832154d4e3f2e10da9a53cd21869c', 11, 'moved', 10, 11, 1798286467233990, '"bot"', NULL, NULL, '1 swap 9H stock', 'efa1277088b8336b38a8dcdc', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467234877, '06638832154d4e3f2e10da9a53cd21869c', 12, 'moved', 11, 12, 1798286467234877, '"bot"', NULL, NULL, '1 meld 7C 8C 9C', '19e0a362f47c74df542c5e47', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467235771, '06638832154d4e3f2e10da9a53cd21869c', 13, 'moved', 12, 13, 1798286467235771, '"bot"', NULL, NULL, '0 swap 3S stock', '3d29b3b836f0d345ced5ba5b', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467236616, '06638832154d4e3f2e10da9a53cd21869c', 14, 'moved', 13, 14, 1798286467236616, '"bot"', NULL, NULL, '0 add 2 10C JC', '6109599fbfa55909d6f04786', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467237470, '06638832154d4e3f2e10da9a53cd21869c', 15, 'moved', 14, 15, 1798286467237470, '"bot"', NULL, NULL, '1 swap 8S discard', '11d4051a83dc8ac5c23db048', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467238324, '06638832154d4e3f2e10da9a53cd21869c', 16, 'moved', 15, 16, 1798286467238324, '"bot"', NULL, NULL, '1 add 2 QC', '8964a7fdef5a24c76cbfc762', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467239170, '06638832154d4e3f2e10da9a53cd21869c', 17, 'moved', 16, 17, 1798286467239170, '"bot"', NULL, NULL, '0 swap 2H stock', '9f7e85f2d871c728605a51fc', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467239890, '06638832154d4e3f2e10da9a53cd21869c', 18, 'moved', 17, 18, 1798286467239890, '"bot"', NULL, NULL, '0 pass', 'd8be3f90aca5cdc5a1139935', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467240538, '06638832154d4e3f2e10da9a53cd21869c', 19, 'moved', 18, 19, 1798286467240538, '"bot"', NULL, NULL, '1 swap AS stock', 'f30637464e11bcbfd1795f5f', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467241224, '06638832154d4e3f2e10da9a53cd21869c', 20, 'moved', 19, 20, 1798286467241224, '"bot"', NULL, NULL, '1 pass', 'df2737c8362815b88d32526c', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467242060, '06638832154d4e3f2e10da9a53cd21869c', 21, 'moved', 20, 21, 1798286467242060, '"bot"', NULL, NULL, '0 swap JD stock', '20128dd73662189d1fff6988', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467242968, '06638832154d4e3f2e10da9a53cd21869c', 22, 'moved', 21, 22, 1798286467242968, '"bot"', NULL, NULL, '0 pass', '2cc63ee5fee445df49e2a14e', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467243730, '06638832154d4e3f2e10da9a53cd21869c', 23, 'moved', 22, 23, 1798286467243730, '"bot"', NULL, NULL, '1 swap 5S stock', '42649cb6054e150ce30664b8', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467244389, '06638832154d4e3f2e10da9a53cd21869c', 24, 'moved', 23, 24, 1798286467244389, '"bot"', NULL, NULL, '1 pass', '01165f381df497e9bbb17bb5', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467245187, '06638832154d4e3f2e10da9a53cd21869c', 25, 'moved', 24, 25, 1798286467245187, '"bot"', NULL, NULL, '0 swap QS stock', '2bf3ed6fe852688bdb729b26', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467245998, '06638832154d4e3f2e10da9a53cd21869c', 26, 'moved', 25, 26, 1798286467245998, '"bot"', NULL, NULL, '0 pass', 'a371586a15bd57af8cce1dcc', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467246703, '06638832154d4e3f2e10da9a53cd21869c', 27, 'moved', 26, 27, 1798286467246703, '"bot"', NULL, NULL, '1 swap 7S stock', '0a5371f9bd420f5fdfb08f0f', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467247417, '06638832154d4e3f2e10da9a53cd21869c', 28, 'moved', 27, 28, 1798286467247417, '"bot"', NULL, NULL, '1 pass', '65df0309aa377c3e4343bced', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467248168, '06638832154d4e3f2e10da9a53cd21869c', 29, 'moved', 28, 29, 1798286467248168, '"bot"', NULL, NULL, '0 swap AD stock', '6a9f3b7cfb4668b7f5355552', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467248913, '06638832154d4e3f2e10da9a53cd21869c', 30, 'moved', 29, 30, 1798286467248913, '"bot"', NULL, NULL, '0 pass', '92d3a66ee0ce603465e9a3e0', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467249624, '06638832154d4e3f2e10da9a53cd21869c', 31, 'moved', 30, 31, 1798286467249624, '"bot"', NULL, NULL, '1 swap 3D stock', 'eb9ae171ede211c5a5162b7c', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467250387, '06638832154d4e3f2e10da9a53cd21869c', 32, 'moved', 31, 32, 1798286467250387, '"bot"', NULL, NULL, '1 pass', '5ee65e4559a20ddbf38270de', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467251066, '06638832154d4e3f2e10da9a53cd21869c', 33, 'moved', 32, 33, 1798286467251066, '"bot"', NULL, NULL, '0 swap 2D stock', 'c266528665e2057f76eda398', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467251722, '06638832154d4e3f2e10da9a53cd21869c', 34, 'moved', 33, 34, 1798286467251722, '"bot"', NULL, NULL, '0 pass', 'fe2cce6f8d86637dce33dcee', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467252371, '06638832154d4e3f2e10da9a53cd21869c', 35, 'moved', 34, 35, 1798286467252371, '"bot"', NULL, NULL, '1 swap 10S stock', '2571188a24b4118e495ffadf', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467253071, '06638832154d4e3f2e10da9a53cd21869c', 36, 'moved', 35, 36, 1798286467253071, '"bot"', NULL, NULL, '1 pass', '69fa89319e6e897e7d53afd8', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467253823, '06638832154d4e3f2e10da9a53cd21869c', 37, 'moved', 36, 37, 1798286467253823, '"bot"', NULL, NULL, '0 swap KD stock', '813073fd1912a943a0fa65e5', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467254636, '06638832154d4e3f2e10da9a53cd21869c', 38, 'moved', 37, 38, 1798286467254636, '"bot"', NULL, NULL, '0 pass', 'a9a705d4e54c9f94438bb1ea', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467255340, '06638832154d4e3f2e10da9a53cd21869c', 39, 'moved', 38, 39, 1798286467255340, '"bot"', NULL, NULL, '1 swap JS stock', '64aea34132d1dda676600035', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467256024, '06638832154d4e3f2e10da9a53cd21869c', 40, 'moved', 39, 40, 1798286467256024, '"bot"', NULL, NULL, '1 pass', 'efc8bf9971a45dad935e7cdf', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467256747, '06638832154d4e3f2e10da9a53cd21869c', 41, 'moved', 40, 41, 1798286467256747, '"bot"', NULL, NULL, '0 swap JH stock', '1bd17712cc15b91574127c4a', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467257462, '06638832154d4e3f2e10da9a53cd21869c', 42, 'moved', 41, 42, 1798286467257462, '"bot"', NULL, NULL, '0 pass', '49c36e315d3b1887d5642134', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467258205, '06638832154d4e3f2e10da9a53cd21869c', 43, 'moved', 42, 43, 1798286467258205, '"bot"', NULL, NULL, '1 swap 7D stock', 'a00f333ef477c2b03359b0d3', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467258968, '06638832154d4e3f2e10da9a53cd21869c', 44, 'moved', 43, 44, 1798286467258968, '"bot"', NULL, NULL, '1 pass', 'fe71a900458d06f914d74b8d', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467259598, '06638832154d4e3f2e10da9a53cd21869c', 45, 'moved', 44, 45, 1798286467259598, '"bot"', NULL, NULL, '0 swap KS stock', 'b748477e23e3d1a382235f35', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467260311, '06638832154d4e3f2e10da9a53cd21869c', 46, 'moved', 45, 46, 1798286467260311, '"bot"', NULL, NULL, '0 pass', '7bed52e4b0cafadf840046d2', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467261194, '06638832154d4e3f2e10da9a53cd21869c', 47, 'moved', 46, 47, 1798286467261194, '"bot"', NULL, NULL, '1 swap 5C stock', 'ddcea8a439084c9b4c3fb74e', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467261860, '06638832154d4e3f2e10da9a53cd21869c', 48, 'moved', 47, 48, 1798286467261860, '"bot"', NULL, NULL, '1 pass', 'cef2adbf6ff43882d5bfb705', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467262405, '06638832154d4e3f2e10da9a53cd21869c', 49, 'moved', 48, 49, 1798286467262405, '"bot"', NULL, NULL, '0 swap 6S stock', '4ce4d3676d18dd8a295fe4b2', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467262980, '06638832154d4e3f2e10da9a53cd21869c', 50, 'moved', 49, 50, 1798286467262980, '"bot"', NULL, NULL, '0 pass', '776c01051a094500b5a9acb6', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467263521, '06638832154d4e3f2e10da9a53cd21869c', 51, 'moved', 50, 51, 1798286467263521, '"bot"', NULL, NULL, '1 swap 4S stock', 'cc958d6f76c5a64aef2bbd81', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467264018, '06638832154d4e3f2e10da9a53cd21869c', 52, 'moved', 51, 52, 1798286467264018, '"bot"', NULL, NULL, '1 pass', 'fb0cbee8fe77e07fc11241c0', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467264512, '06638832154d4e3f2e10da9a53cd21869c', 53, 'moved', 52, 53, 1798286467264512, '"bot"', NULL, NULL, '0 swap 4D stock', '5c1447f7c64cef956fa819ca', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467265151, '06638832154d4e3f2e10da9a53cd21869c', 54, 'moved', 53, 54, 1798286467265151, '"bot"', NULL, NULL, '0 add 1 9D', '87d9e1d64ad038dc0c6906cf', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467265933, '06638832154d4e3f2e10da9a53cd21869c', 55, 'moved', 54, 55, 1798286467265933, '"bot"', NULL, NULL, '1 swap 3C stock', 'e523a04d8db13ceb432dfd6d', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467266516, '06638832154d4e3f2e10da9a53cd21869c', 56, 'moved', 55, 56, 1798286467266516, '"bot"', NULL, NULL, '1 pass', 'c832ed54dd6004ef6a0df92d', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467267018, '06638832154d4e3f2e10da9a53cd21869c', 57, 'moved', 56, 57, 1798286467267018, '"bot"', NULL, NULL, '0 swap AH stock', '6c43bd9b41a5f6f6870d48b1', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467267531, '06638832154d4e3f2e10da9a53cd21869c', 58, 'moved', 57, 58, 1798286467267531, '"bot"', NULL, NULL, '0 pass', '046e922f55cd68604d7abaa5', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467268109, '06638832154d4e3f2e10da9a53cd21869c', 59, 'moved', 58, 59, 1798286467268109, '"bot"', NULL, NULL, '1 swap 3H stock', 'b9f130408a4243b92c2c51a3', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467268666, '06638832154d4e3f2e10da9a53cd21869c', 60, 'moved', 59, 60, 1798286467268666, '"bot"', NULL, NULL, '1 pass', '96408f6ba38ba98157f6bf67', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467269177, '06638832154d4e3f2e10da9a53cd21869c', 61, 'moved', 60, 61, 1798286467269177, '"bot"', NULL, NULL, '0 swap 4H stock', '860f06b78a880b56db853637', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467269747, '06638832154d4e3f2e10da9a53cd21869c', 62, 'moved', 61, 62, 1798286467269747, '"bot"', NULL, NULL, '0 pass', 'c3e0a6517aa68b2c6e28267b', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467270269, '06638832154d4e3f2e10da9a53cd21869c', 63, 'moved', 62, 63, 1798286467270269, '"bot"', NULL, NULL, '1 swap 2S stock', '9464def62ea6a9025f4c96de', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467270744, '06638832154d4e3f2e10da9a53cd21869c', 64, 'moved', 63, 64, 1798286467270744, '"bot"', NULL, NULL, '1 pass', 'ddb7af7018c26b6b70b4d240', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467271244, '06638832154d4e3f2e10da9a53cd21869c', 65, 'moved', 64, 65, 1798286467271244, '"bot"', NULL, NULL, '0 swap QH stock', 'fd034c6683a1e846692c485f', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467271857, '06638832154d4e3f2e10da9a53cd21869c', 66, 'moved', 65, 66, 1798286467271857, '"bot"', NULL, NULL, '0 pass', '34415a25f1ccb2f5fd3c9632', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467272421, '06638832154d4e3f2e10da9a53cd21869c', 67, 'moved', 66, 67, 1798286467272421, '"bot"', NULL, NULL, '1 swap 10H stock', '1ecc505d76ac5139b52e26cb', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467272922, '06638832154d4e3f2e10da9a53cd21869c', 68, 'moved', 67, 68, 1798286467272922, '"bot"', NULL, NULL, '1 pass', '2eb8773600eb46acf2dc0bc7', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467273408, '06638832154d4e3f2e10da9a53cd21869c', 69, 'moved', 68, 69, 1798286467273408, '"bot"', NULL, NULL, '0 swap KH stock', '6f4033d69ce08d654b9fd998', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467273947, '06638832154d4e3f2e10da9a53cd21869c', 70, 'moved', 69, 70, 1798286467273947, '"bot"', NULL, NULL, '0 pass', 'b57b6d659018b8b8f2dc35f7', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467274500, '06638832154d4e3f2e10da9a53cd21869c', 71, 'moved', 70, 71, 1798286467274500, '"bot"', NULL, NULL, '1 swap 7H stock', 'e1a2ba9567dc27f24bde02ff', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467275187, '06638832154d4e3f2e10da9a53cd21869c', 72, 'moved', 71, 72, 1798286467275187, '"bot"', NULL, NULL, '1 add 1 5D', 'd787230afd784125db8b9446', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467276068, '06638832154d4e3f2e10da9a53cd21869c', 73, 'moved', 72, 73, 1798286467276068, '"bot"', NULL, NULL, '0 swap 9S stock', '8984d24b99c35b3dfc819852', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467277105, '06638832154d4e3f2e10da9a53cd21869c', 74, 'moved', 73, 74, 1798286467277105, '"bot"', NULL, NULL, '0 pass', '26f59d67fcf05cd84fe240b4', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467277810, '06638832154d4e3f2e10da9a53cd21869c', 75, 'moved', 74, 75, 1798286467277810, '"bot"', NULL, NULL, '1 swap 2C stock', 'e26c99b03e7bd9d69e0f0c6b', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467278445, '06638832154d4e3f2e10da9a53cd21869c', 76, 'moved', 75, 76, 1798286467278445, '"bot"', NULL, NULL, '1 pass', '5de87eb7476949cfe33ae086', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467279053, '06638832154d4e3f2e10da9a53cd21869c', 77, 'moved', 76, 77, 1798286467279053, '"bot"', NULL, NULL, '0 swap 6H stock', '13a75e689bc28c4973724fad', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467279747, '06638832154d4e3f2e10da9a53cd21869c', 78, 'moved', 77, 78, 1798286467279747, '"bot"', '[{"winners": [0], "scores": [0, 11], "ranks": [1, 2], "reason": "finished"}, [17, 42]]', NULL, '0 add 2 6C', 'cf5ddc94b8d6c9b11ce80993', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467282325, '06638832163595bbb9ba543ed22320bd19', 0, 'created', 0, 2, 1798286467282325, NULL, NULL, '4cdd60029534c890e7332be7', '* dealer 0
* shuffle JD 3C JS KS QC 10D 10S 9D 2C 4S 8H 3D 5D KH AC 9H 6D KC 5C 3H 4D KD JC 5H 7H 7C 2S JH JK 9S 8C 3S QS 7S 8S 8D 4C QD 6C AH 2H 5S 6S QH 2D 10C 7D 9C 6H 10H AD 4H AS', '73126c2ef781d9ecd57bb17f', '[["Opened", {"terms": {"secret": "21d1bc9356a48830d497721e513d26950da69dd75a2e14f90319bec3fc025c27", "clock": 60000000, "on_timeout": "forfeit", "waits_for_all": false, "hints": false}, "places": [{"user": 17, "bot": null, "has_come": true}, {"user": 42, "bot": null, "has_come": true}]}], ["Timed", {"clocks": [{"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798286527282058, "is_joint": false, "shown_until": 0}]}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467283609, '06638832154d4e3f2e10da9a53cd21869c', 79, 'table', 78, 78, 1798286467283609, NULL, NULL, NULL, '', '993df33c883fc8241546fc5a', '[["Rematched", {"next": "06638832163595bbb9ba543ed22320bd19"}]]');
INSERT INTO public.tablegame_changes VALUES (1798286467285040, '066388321640307ea45af36afdf87db114', 0, 'created', 0, 2, 1798286467285040, NULL, NULL, NULL, '', '', NULL);
INSERT INTO public.tablegame_changes VALUES (1798286467285951, '066388321640307ea45af36afdf87db114', 1, 'deleted', 2, 2, 1798286467285952, NULL, NULL, NULL, '', '', NULL);


--
-- Data for Name: tablegame_headers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_headers VALUES ('0663883214c97196a38cc760f65e4680d3', 'ad4e806b86fbc5080626ebc4', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('0663883214da095e94ae9860bf1f0aebb3', '791a8d3c69d2f6f69c76a368', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('0663883214fff7f8c0a949c3430cf46954', 'e20cf177d4370ca49361bdc9', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 100, "stock_return": "under"}}, "variants": [{"name": "rachat", "version": 1, "options": {"lives": 3}}], "position": null, "language": null, "meta": {"date": "2026-12-26"}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06638832152641c3eb75c7a590e6a4ee7f', '23edf57751ed6bd42a922e7d', '{"format": 1, "ruleset": {"name": "keezen", "version": 1, "options": {"team_size": 2, "packs": null, "first_dealer": null}}, "variants": [], "position": null, "language": null, "meta": {"date": "2026-12-26"}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06638832154d4e3f2e10da9a53cd21869c', '27b818014165d16d4fd24eef', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 10, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {"date": "2026-12-26"}, "notes": {}}');
INSERT INTO public.tablegame_headers VALUES ('06638832163595bbb9ba543ed22320bd19', 'aad99be9dc1b3f6b34542f72', '{"format": 1, "ruleset": {"name": "rami", "version": 1, "options": {"limit": 10, "stock_return": "under"}}, "variants": [], "position": null, "language": null, "meta": {"date": "2026-12-26"}, "notes": {}}');


--
-- Data for Name: tablegame_schema; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_schema VALUES (3);


--
-- Data for Name: tablegame_seats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_seats VALUES ('0663883214c97196a38cc760f65e4680d3', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('0663883214c97196a38cc760f65e4680d3', 1, '"b"', 0);
INSERT INTO public.tablegame_seats VALUES ('0663883214da095e94ae9860bf1f0aebb3', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('0663883214da095e94ae9860bf1f0aebb3', 1, '"b"', 0);
INSERT INTO public.tablegame_seats VALUES ('0663883214fff7f8c0a949c3430cf46954', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06638832152641c3eb75c7a590e6a4ee7f', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06638832152641c3eb75c7a590e6a4ee7f', 2, '42', 0);
INSERT INTO public.tablegame_seats VALUES ('06638832154d4e3f2e10da9a53cd21869c', 0, '17', 1);
INSERT INTO public.tablegame_seats VALUES ('06638832154d4e3f2e10da9a53cd21869c', 1, '42', 1);
INSERT INTO public.tablegame_seats VALUES ('06638832163595bbb9ba543ed22320bd19', 0, '17', 0);
INSERT INTO public.tablegame_seats VALUES ('06638832163595bbb9ba543ed22320bd19', 1, '42', 0);


--
-- Data for Name: tablegame_summaries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tablegame_summaries VALUES ('0663883214c97196a38cc760f65e4680d3', '"rami"', '[]', '["Anne", "Bruno P."]', '[17, "b"]', 1798286467189105, 1798286467192619, 5, ',1,', NULL, '96d02e234926ac553466e98a', NULL, NULL, NULL, 'e4ab47b9b4e365b9ca6e79b7', NULL, NULL, NULL);
INSERT INTO public.tablegame_summaries VALUES ('0663883214da095e94ae9860bf1f0aebb3', '"rami"', '[]', '["Anne", "Bruno"]', '[17, "b"]', 1798286467193353, 1798286467193353, 2, ',1,', NULL, '0c90d7b0e447a00e1e14031c', NULL, '0663883214c97196a38cc760f65e4680d3', '0663883214c97196a38cc760f65e4680d3', NULL, NULL, NULL, NULL);
INSERT INTO public.tablegame_summaries VALUES ('0663883214fff7f8c0a949c3430cf46954', '"rami"', '["rachat"]', '["Anne", "Bot 1", "Seat 2"]', '[17, null, null]', 1798286467203063, 1798286467203063, 0, ',,', NULL, 'b1732d465f9e58ebc5fac244', NULL, NULL, NULL, '90abd50e200f714604ae682b', 'open', NULL, '{"terms": {"secret": "62ff9c57989c7f491303880faf7a28133102c5f721cf9461aa1314e32c86c537", "clock": null, "on_timeout": "bot", "waits_for_all": false, "hints": true}, "places": [{"user": 17, "bot": null, "has_come": true}, {"user": null, "bot": "casual", "has_come": true}, {"user": null, "bot": null, "has_come": true}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": null, "is_joint": false, "shown_until": 0}], "request": null, "next": null, "has_pages": false}');
INSERT INTO public.tablegame_summaries VALUES ('06638832152641c3eb75c7a590e6a4ee7f', '"keezen"', '[]', '["Anne", "Bot 1", "Bruno", "Bot 3"]', '[17, null, 42, null]', 1798286467212865, 1798286467218601, 5, ',2,', NULL, '140b6094afc92e3b4fda9f3c', NULL, NULL, NULL, NULL, 'playing', 1798545667212100, '{"terms": {"secret": "f6556a27d10d8246616164b79b9faafb78276286bba62c1cf70b51d593283cbb", "clock": 259200000000, "on_timeout": "bot", "waits_for_all": false, "hints": false}, "places": [{"user": 17, "bot": null, "has_come": true}, {"user": null, "bot": "random", "has_come": true}, {"user": 42, "bot": null, "has_come": true}, {"user": null, "bot": "greedy", "has_come": true}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 1798286467218598}, {"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798545667212100, "is_joint": true, "shown_until": 1798286471216192}, {"deadline": null, "is_joint": false, "shown_until": 0}], "request": {"seat": 0, "to": 4, "version": 5, "agreed": [0]}, "next": null, "has_pages": false}');
INSERT INTO public.tablegame_summaries VALUES ('06638832154d4e3f2e10da9a53cd21869c', '"rami"', '[]', '["Anne", "Bruno"]', '[17, 42]', 1798286467222862, 1798286467279747, 78, ',,', '{"winners": [0], "scores": [0, 11], "ranks": [1, 2], "reason": "finished"}', '993df33c883fc8241546fc5a', NULL, NULL, NULL, NULL, 'over', NULL, '{"terms": {"secret": "21d1bc9356a48830d497721e513d26950da69dd75a2e14f90319bec3fc025c27", "clock": 60000000, "on_timeout": "forfeit", "waits_for_all": false, "hints": false}, "places": [{"user": 17, "bot": "greedy", "has_come": true}, {"user": 42, "bot": "greedy", "has_come": true}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": null, "is_joint": false, "shown_until": 0}], "request": null, "next": "06638832163595bbb9ba543ed22320bd19", "has_pages": false}');
INSERT INTO public.tablegame_summaries VALUES ('06638832163595bbb9ba543ed22320bd19', '"rami"', '[]', '["Anne", "Bruno"]', '[17, 42]', 1798286467282325, 1798286467282325, 2, ',1,', NULL, '73126c2ef781d9ecd57bb17f', NULL, NULL, NULL, 'dbe0715c92baf47dbe10c0fb', 'playing', 1798286527282058, '{"terms": {"secret": "21d1bc9356a48830d497721e513d26950da69dd75a2e14f90319bec3fc025c27", "clock": 60000000, "on_timeout": "forfeit", "waits_for_all": false, "hints": false}, "places": [{"user": 17, "bot": null, "has_come": true}, {"user": 42, "bot": null, "has_come": true}], "clocks": [{"deadline": null, "is_joint": false, "shown_until": 0}, {"deadline": 1798286527282058, "is_joint": false, "shown_until": 0}], "request": null, "next": null, "has_pages": false}');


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
-- Name: tablegame_chains; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tablegame_chains ON public.tablegame_changes USING btree (game, number);


--
-- Name: tablegame_creations; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX tablegame_creations ON public.tablegame_summaries USING btree (request) WHERE (request IS NOT NULL);


--
-- Name: tablegame_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tablegame_due ON public.tablegame_summaries USING btree (table_due) WHERE (table_due IS NOT NULL);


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


