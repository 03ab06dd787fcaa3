"""A generated evening of honest rolls: five characters, four goblins and a boss with sections."""

from random import Random

from bolas.rules.sword_world.bcdice import roll

PARTY = [
    "アレクサンドリア・フォン・ローゼンクロイツ",
    "ミラ＝ルーンフォーク試作七号",
    "“鉄壁の”ガルドバルド三世",
    "シャルロッテ（エルフの神官）",
    "Bren the Unlucky",
]
FOES = [(f"ゴブリン{letter}", "HP") for letter in "ABCD"] + [
    ("ドレイク(竜形態)", f"{part}:HP") for part in ("胴体", "翼A", "翼B")
]
TALK = ["前に出ます。", "霧の奥で、何かが翼を広げた。\n……来るぞ！", "I hold the door. Go!", "回復お願いします"]


def evening(rolls, seed=1, *, only_rolls=False):
    """Return a session of names, texts and results, for the layouts in `logs`."""
    dice, session, figures = Random(seed), [], {}
    for _ in range(rolls):
        name = dice.choice(PARTY)
        command, label = dice.choice(
            [
                (f"2d+{dice.randint(3, 12)}", "命中力"),
                (f"2d+{dice.randint(3, 12)}>={dice.randint(10, 18)}", "回避力"),
                (f"k{dice.randint(0, 50)}+{dice.randint(0, 15)}@{dice.randint(8, 12)}", "ダメージ"),
            ]
        )
        session.append((name, f"{command} {label}", roll(command, dice=lambda: dice.randint(1, 6)).text))
        if only_rolls:
            continue
        if dice.random() < 0.3:
            session.append((dice.choice([*PARTY, "GM"]), dice.choice(TALK), ""))
        if dice.random() < 0.4:
            who, field = gauge = dice.choice([*FOES, (name, "HP"), (name, "HP"), (name, "MP"), (name, "MP")])
            before = figures.get(gauge, 45)
            figures[gauge] = before - dice.randint(2, 12) if before > 0 else 10
            session.append(("system", f"[ {who} ] {field} : {before} → {figures[gauge]}", ""))
    return session
