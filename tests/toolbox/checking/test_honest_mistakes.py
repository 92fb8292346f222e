"""A claim that has a figure of the source, and says something else with it, is never supported."""

import pytest

from tests.toolbox.checking.reports import text

BANK = """Results,2023,2024
Profit before tax (€m),61,74
Return on equity,9.8%,11.3%
Gross written premium (€m),910,985
Branches,204,231
Offshore wind loans (€m),340,415
Monthly active users (k),610,688
"""
PEERS = """Low-cost hotels 2024,Revenue (€m),EBIT margin,Vacancy
Dormo,412,7.2%,14.5%
Sleepwell,655,3.1%,9.0%
Nuit,198,12.4%,21.0%
Peer average,422,7.6%,14.8%
"""
SURVEY = """Q2. Where do you do most of your banking?
,Total,Students,Pensioners
Mobile app,58%,83%,24%
Branch,23%,6%,47%
"""
NOTE = """# Ferry operations

Engine faults caused 37% of the delay hours in 2024. The fleet was worth €196.4m in 2024.
"""
CALL = """Expert call, 3 March 2025
Analyst: What margin did the depots make?
Expert: Depot margin was nineteen percent. Hang on, no, that is what the old budget had in it. We ran at fifteen.
"""


@pytest.mark.parametrize(
    ("source", "true", "mistaken"),
    [
        (BANK, "Pre-tax profit was €74m in 2024", "Net profit was €74m in 2024"),
        (BANK, "ROE was 11.3% in 2024", "Return on assets was 11.3% in 2024"),
        (BANK, "Gross premium was €985m in 2024", "Net premium was €985m in 2024"),
        (BANK, "The bank had 231 branches in 2024", "The bank added 231 branches in 2024"),
        (BANK, "The bank had 231 branches in 2024", "The bank had 231 drive-in branches in 2024"),
        (BANK, "Offshore wind loans were €415m in 2024", "Onshore wind loans were €415m in 2024"),
        (BANK, "Branches numbered 231 in 2024", "Branches numbered 231 in 2024, a five-year high"),
        (PEERS, "Sleepwell's 3.1% EBIT margin is the lowest", "Dormo's 7.2% EBIT margin is the lowest"),
        (PEERS, "The peer average revenue is €422m", "The peers together have revenue of €422m"),
        (PEERS, "Dormo has 14.5% vacancy", "Dormo is the tightest, at 14.5% vacancy"),
        (PEERS, "Dormo's revenue is ~2x Nuit's", "Sleepwell's revenue is ~2x Dormo's"),
        (SURVEY, "47% of pensioners bank at a branch", "47% of branch users are pensioners"),
        (NOTE, "Engine faults caused 37% of delay hours", "Engine faults hit 37% of crossings"),
        (NOTE, "The fleet's worth passed €190m in 2024", "The fleet's worth passes €200m in 2024"),
        (CALL, "Depot margin was 15%", "Depot margin was 19%"),
    ],
    ids=lambda value: value[:30],
)
def test_confirms_a_claim_and_not_the_mistake(checker, source, true, mistaken):
    sources = [text(source, {NOTE: "note.md", CALL: "call.txt"}.get(source, "data.csv"))]
    assert checker.check(true, sources).verdict == "supported"
    assert checker.check(mistaken, sources).verdict != "supported"
