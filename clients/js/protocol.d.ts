// @generated from `bolas schema`. Do not edit: run `npm run types` at the top of the repository.

export type Sw20RaceName = string;
export type Sw20GodName = string;
export type Sw20ContractName = "earth" | "water" | "fire" | "wind" | "light" | "dark";
export type Sw20MagisphereName = "small" | "medium" | "large";
export type Sw20FeatName = string;
export type Sw20ValueName =
  | "impossible"
  | "fire"
  | "water"
  | "wind"
  | "earth"
  | "lightning"
  | "energy"
  | "slashing"
  | "impact"
  | "poison"
  | "disease"
  | "curse"
  | "psychic";
export type Sw20ElementName = string;
export type Sw20HandName = "right" | "left" | "both" | "none";
export type Sw20CategoryName = string;
export type Sw20RankName = "B" | "A" | "S" | "SS";
export type Sw20StyleName = "kick" | "body_throw" | "tail";
export type Sw20WhoName =
  "self" | "opponent" | "targets" | "allies" | "side" | "foes" | "everyone" | "owner" | "servants";
export type Sw20ElementElementName = string;
export type Sw20NameName = string;
export type Sw20CuresElementName = string;
export type Sw20SparingElementName = string;
export type Sw20MovesName = "away" | "closer" | "teleport" | "swap" | "rush" | "out";
export type Sw20ClassificationName =
  | "barbarous"
  | "animal"
  | "plant"
  | "undead"
  | "construct"
  | "magitech"
  | "mythical_beast"
  | "fairy"
  | "daemon"
  | "humanoid";
export type Sw20CircumstanceName =
  | "fire"
  | "water"
  | "wind"
  | "earth"
  | "lightning"
  | "energy"
  | "slashing"
  | "impact"
  | "poison"
  | "disease"
  | "curse"
  | "psychic"
  | "sword"
  | "axe"
  | "spear"
  | "mace"
  | "staff"
  | "flail"
  | "warhammer"
  | "tangling"
  | "wrestling"
  | "throw"
  | "bow"
  | "crossbow"
  | "blowgun"
  | "gun"
  | "shield"
  | "other"
  | "attack"
  | "accuracy"
  | "melee"
  | "ranged"
  | "natural"
  | "one_handed"
  | "two_handed"
  | "edged"
  | "bludgeoning"
  | "entangling"
  | "silver"
  | "magic_weapon"
  | "earned"
  | "second_hit"
  | "further_target"
  | "evaded"
  | "critical"
  | "long_reach"
  | "spell"
  | "evocation"
  | "breath"
  | "shot"
  | "area"
  | "line"
  | "single"
  | "at_range"
  | "timed"
  | "rolled"
  | "harmful"
  | "song"
  | "finale"
  | "technique"
  | "skill"
  | "wholly"
  | "gods_own"
  | "bomb"
  | "heals_anything"
  | "negated"
  | "stated"
  | "double_sixes"
  | "double_ones"
  | "healing"
  | "weak"
  | "symbolic_lore"
  | "physical"
  | "magic"
  | "resisted"
  | "touch"
  | "unresistable"
  | "kick"
  | "body_throw"
  | "tail"
  | "sorcerer"
  | "conjurer"
  | "priest"
  | "fairy_tamer"
  | "artificer"
  | "druid"
  | "warlock"
  | "wizard"
  | "*";
export type Sw20ExemptName = "savings" | "lengthening" | "metamagic";
export type Sw20ResistName = "half" | "neg" | "none" | "temporary" | "optional";
export type Sw20ResistedByName = "willpower" | "fortitude" | "evasion";
export type Sw20ActionName = "major" | "minor" | "either" | "ten_minutes";
export type Sw20TargetName = "self" | "other" | "entire" | "every_section";
export type Sw20ShapeName = "shot" | "line" | "touch" | "around";
export type Sw20ColourName = "red" | "green" | "black" | "white" | "gold";
export type Sw20SchoolName =
  "sorcerer" | "conjurer" | "priest" | "fairy_tamer" | "artificer" | "druid" | "warlock" | "wizard";
export type Sw20LocationName = "head" | "weapon" | "arm" | "legs" | "torso" | "special" | "neck";
export type Sw20KindName =
  | "trait"
  | "feat"
  | "skill"
  | "spell"
  | "stunt"
  | "technique"
  | "evocation"
  | "item"
  | "song"
  | "finale"
  | "stratagem"
  | "maneuver"
  | "aspect"
  | "god";
export type Sw20ForEachName = "category" | "armor" | "element" | "school";
export type Sw20GodRankName = "minor" | "major" | "ancient";
export type Sw20ContractContractName = "earth" | "water" | "fire" | "wind" | "light" | "dark" | "special";
export type Sw20ComesWithName = "weak_point" | "metal_armor" | "heavy_armor";
export type Sw20NeedsName = "value" | "section" | "guard" | "element";
export type Sw20StatName =
  | "accuracy"
  | "evasion"
  | "casting"
  | "fortitude"
  | "willpower"
  | "death"
  | "tug"
  | "actions"
  | "damage"
  | "spell_damage"
  | "critical"
  | "defense"
  | "reduction"
  | "damage_taken"
  | "danger_sense"
  | "fate"
  | "physical_damage"
  | "strength_bonus"
  | "power"
  | "power_roll"
  | "first_power_roll"
  | "mp_cost"
  | "escape"
  | "knowledge"
  | "loot"
  | "interceptions"
  | "accuracy_against"
  | "loot_against"
  | "speed"
  | "limited_move"
  | "touch_range"
  | "range"
  | "initiative"
  | "card_cost"
  | "least_initiative"
  | "magic_damage"
  | "healing"
  | "healing_taken"
  | "magic_power"
  | "max_hp"
  | "max_mp"
  | "spell_critical"
  | "critical_against"
  | "use_power"
  | "spare_rolls"
  | "durations"
  | "chosen"
  | "dexterity"
  | "agility"
  | "strength"
  | "vitality"
  | "intelligence"
  | "spirit";
export type Sw20SoftenName = "halve" | "cancel" | "ignore" | "ward" | "halve_applied" | "absorb" | "heal" | "reflect";
export type Sw20ToStatName = "evasion" | "fortitude" | "willpower";
export type Sw20GrantName =
  | "act_after_full_move"
  | "act_after_normal_move"
  | "aim_into_skirmish"
  | "aim_past_skirmish"
  | "all_sections"
  | "barbarous"
  | "blocks_double"
  | "breathe_water"
  | "cast_silently"
  | "clever"
  | "converge"
  | "cover_anyone"
  | "cover_several"
  | "exploit_weak_points"
  | "fly"
  | "free_hands"
  | "free_servants"
  | "free_targets"
  | "golem"
  | "hold_breath"
  | "hurt_by_healing"
  | "irresistible"
  | "know_on_sight"
  | "leave_skirmish"
  | "mount_casts"
  | "never_prone"
  | "no_criticals"
  | "no_entanglement"
  | "no_lungs"
  | "no_remedies"
  | "olden"
  | "pair_heavy_weapons"
  | "pair_weapons"
  | "pair_weapons_freely"
  | "pay_with_charges"
  | "quick_potion"
  | "rank_a"
  | "rank_s"
  | "rank_ss"
  | "remote_command"
  | "reroll_chart"
  | "shrug_off_resisted"
  | "spare_bystanders"
  | "stay_up"
  | "sturdy_servant"
  | "sure_footed"
  | "sure_criticals"
  | "tandem"
  | "touch_at_range"
  | "two_stones"
  | "unhealed"
  | "whole_target";
export type Sw20ForbidName =
  | "attack"
  | "being_attacked"
  | "cast"
  | "declare"
  | "fly"
  | "full_move"
  | "major_action"
  | "minor_action"
  | "move"
  | "target"
  | "being_targeted"
  | "pay"
  | "stand_up"
  | "use"
  | "normal_move"
  | "aim";
export type Sw20ProcedureName =
  | "alternate_form"
  | "change_fate"
  | "counter"
  | "cover"
  | "dispel"
  | "flight"
  | "hold_hands"
  | "hp_conversion"
  | "soak";
export type Sw20ExtraName = "action" | "declaration" | "attack" | "cast";
export type Sw20MultiplyName = "range" | "radius" | "duration" | "casting_rolls" | "power_rolls" | "mp_cost" | "damage";
export type Sw20AfterwardsStatName =
  "evasion" | "fortitude" | "willpower" | "reduction" | "accuracy" | "casting" | "initiative" | "knowledge";
export type Sw20ImbueCircumstanceName =
  | "fire"
  | "water"
  | "wind"
  | "earth"
  | "lightning"
  | "energy"
  | "slashing"
  | "impact"
  | "poison"
  | "disease"
  | "curse"
  | "psychic"
  | "sword"
  | "axe"
  | "spear"
  | "mace"
  | "staff"
  | "flail"
  | "warhammer"
  | "tangling"
  | "wrestling"
  | "throw"
  | "bow"
  | "crossbow"
  | "blowgun"
  | "gun"
  | "shield"
  | "other"
  | "attack"
  | "accuracy"
  | "melee"
  | "ranged"
  | "natural"
  | "one_handed"
  | "two_handed"
  | "edged"
  | "bludgeoning"
  | "entangling"
  | "silver"
  | "magic_weapon"
  | "earned"
  | "second_hit"
  | "further_target"
  | "evaded"
  | "critical"
  | "long_reach"
  | "spell"
  | "evocation"
  | "breath"
  | "shot"
  | "area"
  | "line"
  | "single"
  | "at_range"
  | "timed"
  | "rolled"
  | "harmful"
  | "song"
  | "finale"
  | "technique"
  | "skill"
  | "wholly"
  | "gods_own"
  | "bomb"
  | "heals_anything"
  | "negated"
  | "stated"
  | "double_sixes"
  | "double_ones"
  | "healing"
  | "weak"
  | "symbolic_lore"
  | "physical"
  | "magic"
  | "resisted"
  | "touch"
  | "unresistable"
  | "kick"
  | "body_throw"
  | "tail"
  | "sorcerer"
  | "conjurer"
  | "priest"
  | "fairy_tamer"
  | "artificer"
  | "druid"
  | "warlock"
  | "wizard"
  | "*"
  | "chosen";
export type Sw20StateName = "asleep" | "paralysed" | "petrified" | "silenced" | "unseen" | "blinded" | "rooted";
export type Sw20AtName =
  | "hit"
  | "miss"
  | "evaded"
  | "damaged"
  | "round_end"
  | "fight_start"
  | "turn_start"
  | "turn_end"
  | "fallen"
  | "ally_fallen"
  | "struck"
  | "withstood"
  | "used"
  | "declared"
  | "new_day"
  | "source_turn_end"
  | "expiry";
export type Sw20EndsName =
  "hit" | "loss" | "attack" | "power_roll" | "damage" | "evasion" | "resistance" | "major_action";
export type Sw20ChangeFateName = "ask" | "always" | "never";
export type Sw20IntellectName = "none" | "servant" | "animal" | "low" | "average" | "high";
export type Sw20WeakPointName =
  | "fire"
  | "water"
  | "wind"
  | "earth"
  | "lightning"
  | "energy"
  | "slashing"
  | "impact"
  | "poison"
  | "disease"
  | "curse"
  | "psychic"
  | "sword"
  | "axe"
  | "spear"
  | "mace"
  | "staff"
  | "flail"
  | "warhammer"
  | "tangling"
  | "wrestling"
  | "throw"
  | "bow"
  | "crossbow"
  | "blowgun"
  | "gun"
  | "shield"
  | "other"
  | "physical"
  | "magic"
  | "accuracy"
  | "healing"
  | "silver"
  | "edged"
  | "bludgeoning";
export type Sw20Sheet = Sw20CharacterSheet | Sw20MonsterSheet;
export type Sw20AreaName = "rear" | "front" | "enemy_rear";
export type Sw20PaceName = "limited" | "normal" | "full";
export type Sw20ApplyDamageKindName = "direct" | "physical" | "magic";
export type Sw20VitalityName = "conscious" | "unconscious" | "dead";
export type Sw20AbilityName = "dexterity" | "agility" | "strength" | "vitality" | "intelligence" | "spirit";
export type SourceName = "seeded" | "scripted" | "typed";
export type Sw20CauseName = "stray" | "area" | "not_drawn" | "drawn";
export type Sw20ResultName = "failed" | "took_hold" | "halved" | "resisted";
export type Sw20SparedName =
  | "immune"
  | "proof"
  | "evaded"
  | "refused"
  | "shortened"
  | "not_whole"
  | "called_off"
  | "uncured"
  | "nothing_to_end"
  | "unhealed"
  | "for_the_gm"
  | "unaffected";
export type Sw20TugOfWarResolvedResultName = "victim_won" | "holders_won" | "tie" | "conceded";
export type Sw20DamageTakenKindName = "physical" | "magic" | "direct";
export type Sw20BindingStateName = "held" | "loose" | "on_dropped_item";
export type Sw20HowName = "seized" | "returned" | "taken";
export type Sw20MonsterStudiedResultName = "unknown" | "identified" | "weak_point";
export type Sw20AttackStep = Sw20AttackCommand & StepScript;
export type Sw20CastStep = Sw20CastCommand & StepScript;
export type Sw20UseStep = Sw20UseCommand & StepScript;
export type Sw20UseItemStep = Sw20UseItemCommand & StepScript;
export type Sw20PrepareStep = Sw20PrepareCommand & StepScript;
export type Sw20ReloadStep = Sw20ReloadCommand & StepScript;
export type Sw20EscapeStep = Sw20EscapeCommand & StepScript;
export type Sw20WakeStep = Sw20WakeCommand & StepScript;
export type Sw20FirstAidStep = Sw20FirstAidCommand & StepScript;
export type Sw20IdentifyStep = Sw20IdentifyCommand & StepScript;
export type Sw20TugOfWarStep = Sw20TugOfWarCommand & StepScript;
export type Sw20RemoveBindingStep = Sw20RemoveBindingCommand & StepScript;
export type Sw20UntangleStep = Sw20UntangleCommand & StepScript;
export type Sw20MoveStep = Sw20MoveCommand & StepScript;
export type Sw20WithdrawStep = Sw20WithdrawCommand & StepScript;
export type StandUpStep = StandUpCommand & StepScript;
export type Sw20MountStep = Sw20MountCommand & StepScript;
export type Sw20DismountStep = Sw20DismountCommand & StepScript;
export type DropStep = DropCommand & StepScript;
export type PickUpStep = PickUpCommand & StepScript;
export type Sw20DrawStep = Sw20DrawCommand & StepScript;
export type Sw20DeclareFeatStep = Sw20DeclareFeatCommand & StepScript;
export type Sw20AlternateFormStep = Sw20AlternateFormCommand & StepScript;
export type Sw20DispelStep = Sw20DispelCommand & StepScript;
export type Sw20FlyStep = Sw20FlyCommand & StepScript;
export type Sw20LandStep = Sw20LandCommand & StepScript;
export type Sw20JoinHandsStep = Sw20JoinHandsCommand & StepScript;
export type Sw20LetGoStep = Sw20LetGoCommand & StepScript;
export type Sw20ConvertHpStep = Sw20ConvertHpCommand & StepScript;
export type Sw20SoakStep = Sw20SoakCommand & StepScript;
export type Sw20ApplyDamageStep = Sw20ApplyDamageCommand & StepScript;
export type Sw20ApplyHealingStep = Sw20ApplyHealingCommand & StepScript;
export type Sw20SpendMpStep = Sw20SpendMpCommand & StepScript;
export type Sw20HazardStep = Sw20HazardCommand & StepScript;
export type Sw20SetVitalityStep = Sw20SetVitalityCommand & StepScript;
export type Sw20AddBindingStep = Sw20AddBindingCommand & StepScript;
export type Sw20MoveBindingStep = Sw20MoveBindingCommand & StepScript;
export type Sw20CutBindingStep = Sw20CutBindingCommand & StepScript;
export type Sw20SetLocationStep = Sw20SetLocationCommand & StepScript;
export type Sw20SetAreaStep = Sw20SetAreaCommand & StepScript;
export type Sw20ChangeFormStep = Sw20ChangeFormCommand & StepScript;
export type Sw20DisplaceStep = Sw20DisplaceCommand & StepScript;
export type Sw20PassTimeStep = Sw20PassTimeCommand & StepScript;
export type Sw20NewDayStep = Sw20NewDayCommand & StepScript;
export type Sw20SubmergeStep = Sw20SubmergeCommand & StepScript;
export type Sw20RestStep = Sw20RestCommand & StepScript;
export type Sw20AwardXpStep = Sw20AwardXpCommand & StepScript;
export type Sw20DangerSenseStep = Sw20DangerSenseCommand & StepScript;
export type Sw20LearnWorkSkillStep = Sw20LearnWorkSkillCommand & StepScript;
export type Sw20WorkCheckStep = Sw20WorkCheckCommand & StepScript;
export type Sw20RollLootStep = Sw20RollLootCommand & StepScript;
export type Sw20LootStep = Sw20LootCommand & StepScript;
export type PlaceStep = PlaceCommand & StepScript;
export type SetWallsStep = SetWallsCommand & StepScript;
export type BeginTurnStep = BeginTurnCommand & StepScript;
export type EndTurnStep = EndTurnCommand & StepScript;
export type Sw20JoinStep = Sw20JoinCommand & StepScript;
export type LeaveStep = LeaveCommand & StepScript;
export type RevealStep = RevealCommand & StepScript;
export type HideStep = HideCommand & StepScript;
export type EndFightStep = EndFightCommand & StepScript;
export type AddModifierStep = AddModifierCommand & StepScript;
export type RemoveModifierStep = RemoveModifierCommand & StepScript;
export type SetPostureStep = SetPostureCommand & StepScript;
export type Sw20Command =
  | Sw20AttackCommand
  | Sw20CastCommand
  | Sw20UseCommand
  | Sw20UseItemCommand
  | Sw20PrepareCommand
  | Sw20ReloadCommand
  | Sw20EscapeCommand
  | Sw20WakeCommand
  | Sw20FirstAidCommand
  | Sw20IdentifyCommand
  | Sw20TugOfWarCommand
  | Sw20RemoveBindingCommand
  | Sw20UntangleCommand
  | Sw20MoveCommand
  | Sw20WithdrawCommand
  | StandUpCommand
  | Sw20MountCommand
  | Sw20DismountCommand
  | DropCommand
  | PickUpCommand
  | Sw20DrawCommand
  | Sw20DeclareFeatCommand
  | Sw20AlternateFormCommand
  | Sw20DispelCommand
  | Sw20FlyCommand
  | Sw20LandCommand
  | Sw20JoinHandsCommand
  | Sw20LetGoCommand
  | Sw20ConvertHpCommand
  | Sw20SoakCommand
  | Sw20ApplyDamageCommand
  | Sw20ApplyHealingCommand
  | Sw20SpendMpCommand
  | Sw20HazardCommand
  | Sw20SetVitalityCommand
  | Sw20AddBindingCommand
  | Sw20MoveBindingCommand
  | Sw20CutBindingCommand
  | Sw20SetLocationCommand
  | Sw20SetAreaCommand
  | Sw20ChangeFormCommand
  | Sw20DisplaceCommand
  | Sw20PassTimeCommand
  | Sw20NewDayCommand
  | Sw20SubmergeCommand
  | Sw20RestCommand
  | Sw20AwardXpCommand
  | Sw20DangerSenseCommand
  | Sw20LearnWorkSkillCommand
  | Sw20WorkCheckCommand
  | Sw20RollLootCommand
  | Sw20LootCommand
  | PlaceCommand
  | SetWallsCommand
  | BeginTurnCommand
  | EndTurnCommand
  | Sw20JoinCommand
  | LeaveCommand
  | RevealCommand
  | HideCommand
  | EndFightCommand
  | AddModifierCommand
  | RemoveModifierCommand
  | SetPostureCommand;
export type Sw20Event =
  | AbilityUsedEvent
  | TriggeredEvent
  | ChainCutEvent
  | RemindedEvent
  | CounterChangedEvent
  | SummonedEvent
  | StateChangedEvent
  | CheckMadeEvent
  | AttackHitEvent
  | AttackMissedEvent
  | ActionBeganEvent
  | ActionUndoneEvent
  | ActionRedoneEvent
  | ActionVoidedEvent
  | DiceSourceSetEvent
  | SeedReplacedEvent
  | PromptedEvent
  | DiceRolledEvent
  | ChoiceMadeEvent
  | OrderSetEvent
  | RoundBeganEvent
  | SideCalledEvent
  | TurnBeganEvent
  | TurnSharedEvent
  | TurnEndedEvent
  | FightEndedEvent
  | FightResumedEvent
  | PositionChangedEvent
  | WallsSetEvent
  | CombatantRevealedEvent
  | CombatantHiddenEvent
  | CombatantLeftEvent
  | FellProneEvent
  | BeganRisingEvent
  | StoodUpEvent
  | WeaponDroppedEvent
  | WeaponPickedUpEvent
  | WeaponStowedEvent
  | WeaponDrawnEvent
  | EffectAddedEvent
  | EffectEndedEvent
  | Sw20CombatantJoinedEvent
  | Sw20AttackCoveredEvent
  | Sw20AttackDeclaredEvent
  | Sw20CaughtEvent
  | Sw20CounteredEvent
  | Sw20BindingFailedEvent
  | Sw20DamageRollDiscardedEvent
  | Sw20DefenseFumbledEvent
  | Sw20FateChangedEvent
  | Sw20HazardResolvedEvent
  | Sw20LocationRolledEvent
  | Sw20PickedEvent
  | Sw20SpellResolvedEvent
  | Sw20TableRolledEvent
  | Sw20TargetNumberTriedEvent
  | Sw20TugOfWarBeganEvent
  | Sw20TugOfWarResolvedEvent
  | Sw20EntanglementChangedEvent
  | Sw20BreathingChangedEvent
  | Sw20FellUnconsciousEvent
  | Sw20WokeEvent
  | Sw20DiedEvent
  | Sw20WithdrawalPreparedEvent
  | Sw20CounterTriedEvent
  | Sw20InitiativeWonEvent
  | Sw20MountedEvent
  | Sw20DismountedEvent
  | Sw20ChartReadEvent
  | Sw20RewardedEvent
  | Sw20FormChangedEvent
  | Sw20FlightChangedEvent
  | Sw20AwarenessChangedEvent
  | Sw20MajorActionSpentEvent
  | Sw20MovedEvent
  | Sw20XpGainedEvent
  | Sw20DamageTakenEvent
  | Sw20HealedEvent
  | Sw20MpChangedEvent
  | Sw20BindingAddedEvent
  | Sw20BindingChangedEvent
  | Sw20BindingRemovedEvent
  | Sw20LocationRuledEvent
  | Sw20ShapeChangedEvent
  | Sw20WaterChangedEvent
  | Sw20TimePassedEvent
  | Sw20TargetLimitedEvent
  | Sw20DayBeganEvent
  | Sw20UseSpentEvent
  | Sw20HandTakenEvent
  | Sw20HandReleasedEvent
  | Sw20FeatDeclaredEvent
  | Sw20DeclarationSpentEvent
  | Sw20SpellCastEvent
  | Sw20UseDelayedEvent
  | Sw20CardsSpentEvent
  | Sw20CooldownBeganEvent
  | Sw20BulletsFiredEvent
  | Sw20ReloadedEvent
  | Sw20ChargesSetEvent
  | Sw20HoldTakenEvent
  | Sw20SleptEvent
  | Sw20ExtraEarnedEvent
  | Sw20ExtraUsedEvent
  | Sw20SkirmishChangedEvent
  | Sw20AreaSetEvent
  | Sw20ForcedToMoveEvent
  | Sw20ControlChangedEvent
  | Sw20FormTakenEvent
  | Sw20TurnMovedEvent
  | Sw20StoneSpentEvent
  | Sw20ItemConsumedEvent
  | Sw20LootFoundEvent
  | Sw20MonsterStudiedEvent
  | Sw20WorkSkillLearnedEvent
  | Sw20TalliedEvent;
export type D6SizeName = "small" | "normal" | "large" | "huge" | "colossal";
export type D6InflictsName =
  "burning" | "fear" | "frozen" | "muted" | "poisoned" | "prone" | "restrained" | "surprised";
export type D6WoundName = "wounded" | "severely_wounded" | "incapacitated" | "mortally_wounded";
export type D6AimName = "weakpoint" | "arms" | "legs";
export type D6CoverName = "none" | "half" | "three_quarters" | "total";
export type D6BandName = "melee" | "close" | "medium" | "long";
export type D6SetWoundWoundName =
  "unharmed" | "stunned" | "wounded" | "severely_wounded" | "incapacitated" | "mortally_wounded" | "dead";
export type D6HowName = "fired" | "reloaded" | "used" | "trained" | "untrained";
export type D6AttackStep = D6AttackCommand & StepScript;
export type D6CastStep = D6CastCommand & StepScript;
export type D6GrappleStep = D6GrappleCommand & StepScript;
export type D6ClimbStep = D6ClimbCommand & StepScript;
export type D6SweepStep = D6SweepCommand & StepScript;
export type D6ThrowStep = D6ThrowCommand & StepScript;
export type D6UseAsCoverStep = D6UseAsCoverCommand & StepScript;
export type D6SilenceStep = D6SilenceCommand & StepScript;
export type D6DisarmStep = D6DisarmCommand & StepScript;
export type D6RestrainStep = D6RestrainCommand & StepScript;
export type D6EaseOffStep = D6EaseOffCommand & StepScript;
export type D6ReleaseStep = D6ReleaseCommand & StepScript;
export type D6ReverseStep = D6ReverseCommand & StepScript;
export type D6EscapeStep = D6EscapeCommand & StepScript;
export type D6ShakeOffStep = D6ShakeOffCommand & StepScript;
export type D6SlamStep = D6SlamCommand & StepScript;
export type D6ShoveStep = D6ShoveCommand & StepScript;
export type D6PullStep = D6PullCommand & StepScript;
export type D6DeclareStep = D6DeclareCommand & StepScript;
export type D6FullDodgeStep = D6FullDodgeCommand & StepScript;
export type D6MoveStep = D6MoveCommand & StepScript;
export type D6MountStep = D6MountCommand & StepScript;
export type D6DismountStep = D6DismountCommand & StepScript;
export type D6ReloadStep = D6ReloadCommand & StepScript;
export type D6UseItemStep = D6UseItemCommand & StepScript;
export type D6DouseStep = D6DouseCommand & StepScript;
export type D6ApplyConditionStep = D6ApplyConditionCommand & StepScript;
export type D6RemoveConditionStep = D6RemoveConditionCommand & StepScript;
export type D6SetTrainingStep = D6SetTrainingCommand & StepScript;
export type D6SetRangeStep = D6SetRangeCommand & StepScript;
export type D6SetWoundStep = D6SetWoundCommand & StepScript;
export type UseStep = UseCommand & StepScript;
export type D6JoinStep = D6JoinCommand & StepScript;
export type D6Command =
  | D6AttackCommand
  | D6CastCommand
  | D6GrappleCommand
  | D6ClimbCommand
  | D6SweepCommand
  | D6ThrowCommand
  | D6UseAsCoverCommand
  | D6SilenceCommand
  | D6DisarmCommand
  | D6RestrainCommand
  | D6EaseOffCommand
  | D6ReleaseCommand
  | D6ReverseCommand
  | D6EscapeCommand
  | D6ShakeOffCommand
  | D6SlamCommand
  | D6ShoveCommand
  | D6PullCommand
  | D6DeclareCommand
  | D6FullDodgeCommand
  | D6MoveCommand
  | StandUpCommand
  | D6MountCommand
  | D6DismountCommand
  | DropCommand
  | PickUpCommand
  | D6ReloadCommand
  | D6UseItemCommand
  | D6DouseCommand
  | D6ApplyConditionCommand
  | D6RemoveConditionCommand
  | D6SetTrainingCommand
  | D6SetRangeCommand
  | D6SetWoundCommand
  | UseCommand
  | PlaceCommand
  | SetWallsCommand
  | BeginTurnCommand
  | EndTurnCommand
  | D6JoinCommand
  | LeaveCommand
  | RevealCommand
  | HideCommand
  | EndFightCommand
  | AddModifierCommand
  | RemoveModifierCommand
  | SetPostureCommand;
export type D6Event =
  | AbilityUsedEvent
  | TriggeredEvent
  | ChainCutEvent
  | RemindedEvent
  | CounterChangedEvent
  | SummonedEvent
  | StateChangedEvent
  | CheckMadeEvent
  | AttackHitEvent
  | AttackMissedEvent
  | ActionBeganEvent
  | ActionUndoneEvent
  | ActionRedoneEvent
  | ActionVoidedEvent
  | DiceSourceSetEvent
  | SeedReplacedEvent
  | PromptedEvent
  | DiceRolledEvent
  | ChoiceMadeEvent
  | OrderSetEvent
  | RoundBeganEvent
  | SideCalledEvent
  | TurnBeganEvent
  | TurnSharedEvent
  | TurnEndedEvent
  | FightEndedEvent
  | FightResumedEvent
  | PositionChangedEvent
  | WallsSetEvent
  | CombatantRevealedEvent
  | CombatantHiddenEvent
  | CombatantLeftEvent
  | FellProneEvent
  | BeganRisingEvent
  | StoodUpEvent
  | WeaponDroppedEvent
  | WeaponPickedUpEvent
  | WeaponStowedEvent
  | WeaponDrawnEvent
  | EffectAddedEvent
  | EffectEndedEvent
  | D6CombatantJoinedEvent
  | D6AttemptedEvent
  | D6DamageAbsorbedEvent
  | D6DousedEvent
  | D6PoolChangedEvent
  | D6SpellWorkedEvent
  | D6TargetNumberSetEvent
  | D6SensesChangedEvent
  | D6BurnedEvent
  | D6ActionsDeclaredEvent
  | D6ActionSpentEvent
  | D6ReactedEvent
  | D6FullDodgeTakenEvent
  | D6SteppedEvent
  | D6MoveBeganEvent
  | D6ItemLandedEvent
  | D6DisplacedEvent
  | D6BandChangedEvent
  | D6SeatChangedEvent
  | D6AttackLaunchedEvent
  | D6OpeningChangedEvent
  | D6WoundChangedEvent
  | D6TimeOutRolledEvent
  | D6GrappleBeganEvent
  | D6GrappleReversedEvent
  | D6GrappleEndedEvent
  | D6CoverTakenEvent
  | D6ConditionAddedEvent
  | D6ConditionLiftedEvent
  | D6ItemHandledEvent;
export type Scenario = Sw20Scenario | D6Scenario;
export type Command = Sw20Command | D6Command;
export type Event = Sw20Event | D6Event;
export type Status = Sw20Status | D6Status;
export type KindName = "targets" | "number" | "choice" | "flag" | "text" | "table" | "point";

/**
 * A player character, or anyone who rolls like one. `uses_spent` carries daily uses over from another fight.
 *
 * An `npc` is free of the player characters' limits on `work_skills`. A subspecies `lacks_traits` of its race.
 * Without `cards`, evocations draw on no stock.
 */
export interface Sw20CharacterSheet {
  id: string;
  side: string;
  level: number;
  fortitude: number;
  willpower: number;
  race: Sw20RaceName;
  hp: number;
  evasion: number;
  defense: number;
  strength_bonus: number;
  name?: string;
  copies?: number | null;
  position?: number[] | null;
  speed?: number | null;
  hidden?: boolean | null;
  host?: {
    [k: string]: unknown;
  } | null;
  counters?: {
    [k: string]: number;
  } | null;
  owner?: string | null;
  mp?: number;
  has_mp?: boolean;
  current_mp?: number | null;
  vitality?: ("conscious" | "unconscious") | null;
  area?: ("front" | "rear") | null;
  edition?: ("2.0" | "2.5") | null;
  magic?: {
    [k: string]: Sw20Magic;
  } | null;
  god?: Sw20GodName | null;
  contracts?: Sw20ContractName[] | null;
  magispheres?: Sw20MagisphereName[] | null;
  initiative?: number | null;
  earshot?: number | null;
  metal_armor?: boolean;
  soulscars?: number | null;
  feats?: Sw20FeatName[];
  abilities?: (Sw20Listed | string)[];
  declared_feats?: Sw20DeclaredFeat[];
  shield?: Sw20Shield | null;
  weapons?: Sw20Weapon[];
  tools?: Sw20Tool[];
  spells?: Sw20Spell[];
  parts?: string[];
  lacks?: Sw20LocationName[];
  aim_penalties?: {
    [k: string]: number;
  };
  has_lungs?: boolean;
  holds_breath?: boolean;
  breathes_water?: boolean;
  cannot_fall?: boolean;
  immune_to_entanglement?: boolean | null;
  definitions?: {
    [k: string]: Sw20Ability;
  } | null;
  stated?: ("has_lungs" | "holds_breath")[];
  strength?: number | null;
  change_fate?: Sw20ChangeFateName;
  charms?: Sw20ChangeFateName | null;
  dexterity_bonus?: number | null;
  agility_bonus?: number | null;
  vitality_bonus?: number | null;
  intelligence_bonus?: number;
  spirit_bonus?: number | null;
  danger_sense?: number;
  weakness?: Sw20ElementName | null;
  uses_spent?: {
    [k: string]: number;
  };
  work_skills?: {
    [k: string]: number;
  };
  npc?: boolean;
  current_hp?: number | null;
  classes?: {
    [k: string]: number;
  } | null;
  knowledge?: number | null;
  items?: {
    [k: string]: number;
  } | null;
  mana_stones?: number[];
  cards?: {
    [k: string]: number;
  } | null;
  earned_xp?: number | null;
  spirit?: number | null;
  lacks_traits?: Sw20FeatName[];
  servants?: Sw20Servant[];
  servant_losses?: {
    [k: string]: number;
  } | null;
  rides?: string | null;
  on_foot?: boolean | null;
  armor_strength?: number | null;
  kind?: "character";
}
/**
 * A school's `level`, up to which its spells are known, and its Magic Power.
 *
 * An `implement` must be in hand to cast. A monster casts with each of these `sections`.
 */
export interface Sw20Magic {
  level: number;
  power: number;
  implement?: string | null;
  sections?: string[];
}
/**
 * An ability on a sheet, with what the entry says of it, such as the `value` of Regeneration and its `section`.
 *
 * A skill that is rolled takes a `standard_value`, `damage` dice, an `element`, an `area`, a `range` and a
 * `radius`. An obstacle has the `guard` that shields the section, and may differ against `ranged` attacks. Any
 * ability may hang on some `guards`, of which `guards_needed` must stand, by default all.
 */
export interface Sw20Listed {
  name: Sw20FeatName;
  value?: number | Sw20ValueName | null;
  section?: string | null;
  guard?: string | null;
  guards?: string[];
  guards_needed?: number | null;
  ranged?: number | "impossible" | null;
  standard_value?: number | null;
  damage?: (string | number) | null;
  element?: Sw20ElementName | null;
  area?: number | null;
  range?: number | null;
  radius?: number | null;
}
/**
 * A feat declared as a Minor Action: `attack` changes this turn's attacks, `lasting` holds until the next turn.
 */
export interface Sw20DeclaredFeat {
  name: string;
  attack?: Modifier[];
  lasting?: Modifier[];
  melee_only?: boolean;
}
/**
 * A change to one figure, such as `evasion`.
 */
export interface Modifier {
  stat: string;
  value: number;
}
/**
 * A shield, with its share of the sheet's Evasion and Defense.
 */
export interface Sw20Shield {
  id: string;
  hand: Sw20HandName;
  stowed?: boolean;
  evasion?: number;
  defense?: number;
}
/**
 * A weapon with its final figures. One with `hand = "none"` is natural, and `uses` names the part that strikes.
 *
 * A gun of Power 0 shoots only enchanted bullets. One that is the `same_as` another is a second way to use that item,
 * such as in both hands or thrown. A natural one that is `paired` is there on both sides, as fists are.
 */
export interface Sw20Weapon {
  id: string;
  hand: Sw20HandName;
  accuracy: number;
  power: number;
  critical: number;
  extra_damage: number;
  stowed?: boolean;
  category?: Sw20CategoryName | null;
  rank?: Sw20RankName | null;
  required_strength?: number;
  thrown?: boolean;
  entangles?: boolean;
  harmless?: boolean;
  magic_damage?: boolean;
  silver?: boolean;
  element?: Sw20ElementName | null;
  uses?: string | null;
  magic?: boolean | null;
  edged?: boolean | null;
  style?: Sw20StyleName | null;
  range?: number | null;
  capacity?: number | null;
  required_spirit?: number;
  same_as?: string | null;
  paired?: boolean;
}
/**
 * Something held that is no weapon, such as a wand. Of two things for one hand, the later starts put away.
 */
export interface Sw20Tool {
  id: string;
  hand: Sw20HandName;
  stowed?: boolean;
}
/**
 * A spell or breath weapon on a sheet. With a `duration` it leaves its `modifiers`.
 */
export interface Sw20Spell {
  id: string;
  mp: number;
  magic_power: number;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  area?: number | null;
  certain?: boolean | null;
  cost?: {
    [k: string]: (number | string)[] | number | string;
  } | null;
  do?: (
    | Sw20Harm
    | Sw20Heal
    | Sw20Gain
    | Summon
    | Sw20Leave
    | KnockProne
    | Sw20Wake
    | Sw20Reload
    | Sw20Cure
    | Sw20Hold
    | Sw20Displace
    | Sw20Wall
    | Remind
    | Sw20Roll
    | Sw20Fell
    | Sw20Spend
    | Sw20Call
    | Sw20Seize
    | Sw20Become
  )[];
  power?: number | null;
  critical?: number;
  element?: Sw20ElementName | null;
  second_element?: Sw20ElementName | null;
  counts_as?: Sw20CircumstanceName[] | Sw20CircumstanceName;
  untyped_for?: Sw20ClassificationName | null;
  exempt?: Sw20ExemptName | null;
  resist?: Sw20ResistName;
  resisted_by?: Sw20ResistedByName;
  breath?: boolean;
  heals?: boolean;
  wakes?: boolean;
  duration?: number | null;
  modifiers?: Modifier[];
  implement?: string | null;
  damage?: (string | number) | null;
  amount?: (number | string)[] | (number | string);
  physical?: boolean | null;
  radius?: number | null;
  cooldown?: number | null;
  action?: Sw20ActionName | null;
  target?: Sw20TargetName | null;
  shape?: Sw20ShapeName | null;
  range?: number | null;
  standard_value?: (number | string)[] | (number | string);
  hostile?: boolean | null;
  weak?: boolean | null;
  restores_mp?: boolean | null;
  cures?: Sw20CuresElementName | null;
  knocks_prone?: boolean | null;
  needs_move?: boolean | null;
  preparation?: ("also" | "only") | null;
  zone?: boolean | null;
  once_a_turn?: boolean | null;
  group?: string | null;
  spend?: number[];
  up_to?: number | null;
  one_a_side?: boolean | null;
  to_resist?: (number | string)[] | (number | string);
  works_when?: string[] | string;
  sequence?: string | null;
  step?: number | null;
  at_random?: number | null;
  delayed?: boolean | null;
  daily?: (number | string) | null;
  symbolic_lore?: boolean | null;
  per_target?: ("day" | "hour") | null;
  ranks?: number[];
  cards?: number | null;
  colour?: Sw20ColourName | null;
  with_colour?: Sw20ColourName | null;
  remind?: string | null;
  remind_ja?: string | null;
  school?: Sw20SchoolName | null;
}
/**
 * It takes one roll off each store that it is `of`, with a `plus` that resisting does not halve.
 *
 * The user `drains` the loss into stores of their own. A Death Check that it brings on has `death` added.
 */
export interface Sw20Harm {
  harm: (number | string)[] | (number | string);
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  physical?: boolean | null;
  dice?: (string | number) | null;
  power?: number | null;
  table?: number[];
  element?: Sw20ElementElementName | null;
  critical?: number;
  of?: ("hp" | "mp")[] | ("hp" | "mp");
  fixed?: boolean | null;
  plus?: (number | string)[] | (number | string);
  drains?: ("hp" | "mp")[] | ("hp" | "mp");
  drain_limit?: (number | string)[] | (number | string);
  death?: number | null;
  weapon?: ("held" | "thrown") | null;
}
export interface Sw20Heal {
  heal: (number | string)[] | (number | string);
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  dice?: (string | number) | null;
  power?: number | null;
  table?: number[];
}
/**
 * A gain of MP may be rolled.
 */
export interface Sw20Gain {
  gain: (number | string)[] | (number | string);
  of: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  dice?: (string | number) | null;
  power?: number | null;
  table?: number[];
}
/**
 * Brings a sheet in on its owner's side, for some `rounds` or for good.
 */
export interface Summon {
  summon: {
    [k: string]: unknown;
  };
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  rounds?: (number | string) | null;
}
/**
 * It `picks` a form for the lasting effects, in place of a choice of the user's.
 *
 * With `in_sections` they are on those alone, where `own` is the one that acts.
 */
export interface Sw20Leave {
  leaves: boolean;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  rounds?: (number | string) | null;
  picks?: Sw20NameName | null;
  in_sections?: string[] | string;
}
/**
 * Knocks someone prone.
 */
export interface KnockProne {
  knocks_prone: boolean;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Brings someone who is unconscious round.
 */
export interface Sw20Wake {
  wakes: boolean;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Fills the emptiest of someone's guns.
 */
export interface Sw20Reload {
  reloads: boolean;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Ends each effect of some kinds, or `one` of them, if the check beats its success value or else `outright`.
 */
export interface Sw20Cure {
  cures: Sw20CuresElementName[] | Sw20CuresElementName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  sparing?: Sw20SparingElementName[] | Sw20SparingElementName;
  one?: boolean | null;
  outright?: boolean | null;
}
/**
 * Keeps someone in a section's grip, and under the ability's lasting effects, until they escape.
 */
export interface Sw20Hold {
  hold: boolean;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Moves someone by force, by at most so many `metres`. In a `rush` it is the user who goes, to the first target.
 */
export interface Sw20Displace {
  moves: Sw20MovesName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  metres?: (number | string) | null;
}
/**
 * Puts up a wall so many metres long, for some `rounds` or for good.
 */
export interface Sw20Wall {
  wall: number;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  rounds?: (number | string) | null;
}
/**
 * Tells the GM of a part that Bolas does not play. `remind_ja` says it in Japanese.
 */
export interface Remind {
  remind: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  remind_ja?: string | null;
}
/**
 * Rolls dice for the verbs after it, which name the total as `roll`, or what it gives on a row of `power`.
 */
export interface Sw20Roll {
  roll: string | number;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  power?: number | null;
}
/**
 * Brings HP to 0, or kills.
 */
export interface Sw20Fell {
  fells: "down" | "dead";
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * In a lasting trigger, uses up some of its own effect's charges. One that has none left ends.
 */
export interface Sw20Spend {
  spends: (number | string)[] | (number | string);
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Summons one of its user's own `servants` of a classification, up to a `level`, or else a stand-in of that level.
 *
 * It costs `mp_a_level` in all, if that is more than its use does, and a mana `stone` must pay so many points more.
 * The servant acts by its chart if it is `charted`, and one that `waits` has no turn this round.
 */
export interface Sw20Call {
  calls: Sw20ClassificationName;
  level: number | string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  rounds?: (number | string) | null;
  mp_a_level?: number | null;
  stone?: number | null;
  charted?: boolean | null;
  waits?: boolean | null;
}
/**
 * Makes someone its user's servant for some `rounds`, from the next, or with `at_once` for one turn in this.
 */
export interface Sw20Seize {
  seizes: boolean;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  rounds?: (number | string) | null;
  at_once?: boolean | null;
}
/**
 * Puts a monster's other `form` in its place: `whole`, or as `hurt` as one `section` of it is.
 *
 * Of a whole form, that section has spent its Major Action. It cannot change again for some `rounds`.
 */
export interface Sw20Become {
  becomes: "whole" | "hurt";
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  section?: string | null;
  rounds?: number | null;
}
/**
 * What an ability is called, who has it and what it does. Its name is its key in the file.
 *
 * Its `effects` always apply or, if it is `declared`, to the turn's attacks. It may have a `use`. What is `lasting`
 * stays on someone after a declaration, a use or a trigger. The manual's page on abilities has every key.
 */
export interface Sw20Ability {
  ja?: string | null;
  also?: string[];
  counters?: {
    [k: string]: Counter;
  } | null;
  stacks?: number | null;
  manual?: boolean | null;
  kind?: Sw20KindName;
  for_each?: Sw20ForEachName | null;
  races?: string[];
  classifications?: Sw20ClassificationName[];
  species?: string[];
  kin?: string[];
  classes?: string[];
  school?: string | null;
  level?: number | null;
  gods?: string[];
  god_rank?: Sw20GodRankName | null;
  second_sword?: boolean | null;
  contract?: Sw20ContractContractName | null;
  magispheres?: Sw20MagisphereName[];
  comes_with?: Sw20ComesWithName | null;
  replaces?: string[];
  brings?: string[];
  needs?: Sw20NeedsName[];
  value?: number | null;
  whole_body?: boolean | null;
  declared?: boolean | null;
  free?: boolean | null;
  names_foe?: boolean | null;
  all_turn?: boolean | null;
  combines?: boolean | null;
  passive_in?: ("2.0" | "2.5") | null;
  only_in?: ("2.0" | "2.5") | null;
  cooldown?: number | null;
  choices?: Sw20NameName[];
  choices_ja?: string[];
  apart?: boolean | null;
  charges?: (number | string) | null;
  escapable?: boolean | null;
  sole?: boolean | null;
  asks?: string[];
  only_lent?: boolean | null;
  effects?: (
    | Sw20Add
    | Sw20Base
    | Sw20Soften
    | Sw20PassOn
    | Sw20Fix
    | Sw20Automatic
    | Sw20Grant
    | Sw20Forbid
    | Sw20Lend
    | Sw20Wield
    | Sw20HasPart
    | Sw20HasAttack
    | Sw20Runs
    | Sw20Extra
    | Sw20Spread
    | Sw20Multiply
    | Sw20Saver
    | Sw20Pierce
    | Sw20Imbue
    | Sw20Load
    | Sw20Impose
    | Sw20Trigger
  )[];
  use?: Sw20Usage | null;
  use_at_6?: Sw20Usage | null;
  use_at_11?: Sw20Usage | null;
  lasting?: (
    | Sw20Add
    | Sw20Base
    | Sw20Soften
    | Sw20PassOn
    | Sw20Fix
    | Sw20Automatic
    | Sw20Grant
    | Sw20Forbid
    | Sw20Lend
    | Sw20Wield
    | Sw20HasPart
    | Sw20HasAttack
    | Sw20Runs
    | Sw20Extra
    | Sw20Spread
    | Sw20Multiply
    | Sw20Saver
    | Sw20Pierce
    | Sw20Imbue
    | Sw20Load
    | Sw20Impose
    | Sw20Trigger
  )[];
  renews?: boolean | null;
  ends?: Sw20EndsName[];
  woken_by?: ("major" | "minor") | null;
  from_memory?: boolean | null;
  utility?: boolean | null;
}
/**
 * A number that an ability keeps for its owner, from 0 to its `max`. `ja` is its Japanese name.
 *
 * One that `resets` ends with the fight.
 */
export interface Counter {
  start?: number | string;
  max?: (number | string) | null;
  resets?: boolean | null;
  ja?: string | null;
}
/**
 * Its term bears the ability's name, unless it has a `term` code of its own.
 *
 * One that comes from a special `part` is lost while that is bound. One that is `known` shows in the opponent's view.
 * Of those that are the `best_of` one word, only the greatest counts.
 */
export interface Sw20Add {
  add: (number | string)[] | (number | string);
  to: Sw20StatName[] | Sw20StatName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  term?: string | null;
  part?: string | null;
  known?: boolean | null;
  best_of?: string | null;
}
/**
 * Gives a check another standard value, which is used if it is the better.
 */
export interface Sw20Base {
  base: (number | string)[] | (number | string);
  to: Sw20StatName[] | Sw20StatName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  term?: string | null;
}
/**
 * Lessens damage that the owner takes, or what comes with it, or turns it to their good.
 */
export interface Sw20Soften {
  soften: Sw20SoftenName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Moves up to so much of the damage that gets through to the ability's owner, and spends one of any charges.
 */
export interface Sw20PassOn {
  passes_on: (number | string)[] | (number | string);
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Takes this total in place of the 2d of the owner's `damage` or `checks`. If `optional`, they are asked.
 */
export interface Sw20Fix {
  fixes: number;
  rolls: "damage" | "checks";
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  optional?: boolean | null;
}
/**
 * Settles a check without a roll, or does so only if a die shows `on` or more.
 */
export interface Sw20Automatic {
  automatic: "success" | "failure";
  to: Sw20ToStatName[] | Sw20ToStatName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  on?: number | null;
}
/**
 * Lets the owner do something, or spares them something, perhaps for only so many `rounds` under water.
 */
export interface Sw20Grant {
  grant: Sw20GrantName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  rounds?: number | null;
}
export interface Sw20Forbid {
  forbid: Sw20ForbidName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  refusal?: string | null;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Gives the bearer of a lasting effect another ability, by its name.
 */
export interface Sw20Lend {
  lends: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Gives a character who bears a lasting effect a melee weapon of this Power, named for the ability.
 *
 * One of a `style` is a Wrestling weapon, and is not given to someone who has the like.
 */
export interface Sw20Wield {
  wields: number | string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  critical?: number;
  style?: Sw20StyleName | null;
  magic?: boolean | null;
}
/**
 * Gives the owner a special part that can be caught, where the sheet lists none.
 */
export interface Sw20HasPart {
  has_part: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Gives an unarmed attack where the sheet lists none of that style. Its other figures are a Wrestling weapon's.
 */
export interface Sw20HasAttack {
  has_attack: Sw20StyleName;
  power: number;
  critical: number;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Gives the owner a `procedure`: an ability that needs code.
 *
 * Several add up their `daily` uses; the last `action` holds.
 */
export interface Sw20Runs {
  procedure: Sw20ProcedureName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  daily?: number | null;
  action?: ("major" | "minor") | null;
}
/**
 * Gives more Major Actions or declarations, or earns a further attack or spell `after` one, so many `times`.
 *
 * The further one must meet `next`, and with `same_target` be at whom the last was, unless the owner has the
 * permission that it is `freed_by`. One that is `last` earns no more in its turn. A declaration `with_casting` counts
 * only if one of the turn's is for spells.
 */
export interface Sw20Extra {
  extra: Sw20ExtraName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  times?: (number | string)[] | (number | string);
  after?: ("hit" | "miss") | null;
  same_target?: boolean | null;
  freed_by?: Sw20GrantName | null;
  next?: string[] | string;
  last?: boolean | null;
  with_casting?: boolean | null;
}
/**
 * Lets one attack or spell take so many targets. In an `area`, a bare id means each of its sections.
 */
export interface Sw20Spread {
  spread: (number | string)[] | (number | string);
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  area?: boolean | null;
}
/**
 * Multiplies a spell's reach, duration or rolls, and with them its MP; or doubles an attack's damage.
 */
export interface Sw20Multiply {
  multiply: Sw20MultiplyName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * May be spent once a check is seen to fail, or damage is known: for a `bonus`, or with none on a second roll.
 */
export interface Sw20Saver {
  afterwards: Sw20AfterwardsStatName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  bonus?: number;
}
/**
 * Halves or ignores the Defense that the owner's blow meets.
 */
export interface Sw20Pierce {
  pierce: "halve" | "ignore";
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Makes the owner's weapons magic or silver, or gives them an element in place of any other.
 */
export interface Sw20Imbue {
  imbue: Sw20ImbueCircumstanceName[] | Sw20ImbueCircumstanceName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * Gives one shot of a gun this Power. It takes so many `bullets`, and may heal or be `harmless`.
 */
export interface Sw20Load {
  load: number;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  bullets?: number;
  heals?: boolean | null;
  harmless?: boolean | null;
}
export interface Sw20Impose {
  impose: Sw20StateName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
}
/**
 * With `resisted_by`, a check against the ability's own spares the victim all of it, or half.
 *
 * The ability's check adds its `standard_value`. Where it is `against` a number, it makes none.
 *
 * A hold that has a `squeeze` deals that, once a turn, in place of the section's attacks. The keys from `heal` on are
 * short for verbs, of which that one alone is for the owner.
 */
export interface Sw20Trigger {
  at: Sw20AtName;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  shared?: boolean | null;
  edition?: ("2.0" | "2.5") | null;
  do?: (
    | Sw20Harm
    | Sw20Heal
    | Sw20Gain
    | Summon
    | Sw20Leave
    | KnockProne
    | Sw20Wake
    | Sw20Reload
    | Sw20Cure
    | Sw20Hold
    | Sw20Displace
    | Sw20Wall
    | Remind
    | Sw20Roll
    | Sw20Fell
    | Sw20Spend
    | Sw20Call
    | Sw20Seize
    | Sw20Become
  )[];
  element?: Sw20ElementName | null;
  resisted_by?: ("fortitude" | "willpower") | null;
  resist?: "half" | null;
  standard_value?: (number | string)[] | (number | string);
  against?: (number | string)[] | (number | string);
  squeeze?: (number | string)[] | (number | string);
  heal?: (number | string)[] | (number | string);
  harm?: (number | string)[] | (number | string);
  knocks_prone?: boolean | null;
  leaves?: boolean | null;
  rounds?: (number | string) | null;
  hold?: boolean | null;
  remind?: string | null;
  remind_ja?: string | null;
  on_self?: boolean | null;
  needs_damage?: boolean | null;
}
/**
 * One use. For short, it deals or heals `power` or `damage` dice plus an `amount`, and lasts for a `duration`.
 *
 * `area` is the most sections that it takes, and `cooldown` the turns to sit out before the next. A `hostile` one is
 * resisted by allies too, and a `certain` one has no roll to use it.
 */
export interface Sw20Usage {
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  area?: number | null;
  certain?: boolean | null;
  cost?: {
    [k: string]: (number | string)[] | number | string;
  } | null;
  do?: (
    | Sw20Harm
    | Sw20Heal
    | Sw20Gain
    | Summon
    | Sw20Leave
    | KnockProne
    | Sw20Wake
    | Sw20Reload
    | Sw20Cure
    | Sw20Hold
    | Sw20Displace
    | Sw20Wall
    | Remind
    | Sw20Roll
    | Sw20Fell
    | Sw20Spend
    | Sw20Call
    | Sw20Seize
    | Sw20Become
  )[];
  mp?: number;
  power?: number | null;
  critical?: number;
  element?: Sw20ElementName | null;
  second_element?: Sw20ElementName | null;
  counts_as?: Sw20CircumstanceName[] | Sw20CircumstanceName;
  untyped_for?: Sw20ClassificationName | null;
  exempt?: Sw20ExemptName | null;
  resist?: Sw20ResistName;
  resisted_by?: Sw20ResistedByName;
  breath?: boolean;
  heals?: boolean;
  wakes?: boolean;
  duration?: number | null;
  modifiers?: Modifier[];
  implement?: string | null;
  damage?: (string | number) | null;
  amount?: (number | string)[] | (number | string);
  physical?: boolean | null;
  radius?: number | null;
  cooldown?: number | null;
  action?: Sw20ActionName | null;
  target?: Sw20TargetName | null;
  shape?: Sw20ShapeName | null;
  range?: number | null;
  standard_value?: (number | string)[] | (number | string);
  hostile?: boolean | null;
  weak?: boolean | null;
  restores_mp?: boolean | null;
  cures?: Sw20CuresElementName | null;
  knocks_prone?: boolean | null;
  needs_move?: boolean | null;
  preparation?: ("also" | "only") | null;
  zone?: boolean | null;
  once_a_turn?: boolean | null;
  group?: string | null;
  spend?: number[];
  up_to?: number | null;
  one_a_side?: boolean | null;
  to_resist?: (number | string)[] | (number | string);
  works_when?: string[] | string;
  sequence?: string | null;
  step?: number | null;
  at_random?: number | null;
  delayed?: boolean | null;
  daily?: (number | string) | null;
  symbolic_lore?: boolean | null;
  per_target?: ("day" | "hour") | null;
  ranks?: number[];
  cards?: number | null;
  colour?: Sw20ColourName | null;
  with_colour?: Sw20ColourName | null;
  remind?: string | null;
  remind_ja?: string | null;
}
/**
 * A monster on its owner's sheet. It `joins` each fight with them, or else waits to be summoned for `call_mp`.
 */
export interface Sw20Servant {
  id: string;
  level: number;
  fortitude: number;
  willpower: number;
  sections: Sw20Section[];
  name?: string;
  copies?: number | null;
  position?: number[] | null;
  speed?: number | null;
  hidden?: boolean | null;
  host?: {
    [k: string]: unknown;
  } | null;
  counters?: {
    [k: string]: number;
  } | null;
  owner?: string | null;
  mp?: number;
  has_mp?: boolean;
  current_mp?: number | null;
  vitality?: ("conscious" | "unconscious") | null;
  area?: ("front" | "rear") | null;
  edition?: ("2.0" | "2.5") | null;
  magic?: {
    [k: string]: Sw20Magic;
  } | null;
  god?: Sw20GodName | null;
  contracts?: Sw20ContractName[] | null;
  magispheres?: Sw20MagisphereName[] | null;
  initiative?: number | null;
  earshot?: number | null;
  metal_armor?: boolean;
  soulscars?: number | null;
  feats?: Sw20FeatName[];
  abilities?: (Sw20Listed | string)[];
  declared_feats?: Sw20DeclaredFeat[];
  shield?: Sw20Shield | null;
  weapons?: Sw20Weapon[];
  tools?: Sw20Tool[];
  spells?: Sw20Spell[];
  parts?: string[];
  lacks?: Sw20LocationName[];
  aim_penalties?: {
    [k: string]: number;
  };
  has_lungs?: boolean;
  holds_breath?: boolean;
  breathes_water?: boolean;
  cannot_fall?: boolean;
  immune_to_entanglement?: boolean | null;
  definitions?: {
    [k: string]: Sw20Ability;
  } | null;
  stated?: ("has_lungs" | "holds_breath")[];
  cores?: "any" | "all";
  sword_shards?: number;
  perception?: string | null;
  intellect?: Sw20IntellectName | null;
  part_bonuses?: Sw20PartBonus[];
  undead?: boolean;
  mount?: boolean | null;
  rolls?: boolean | null;
  classification?: Sw20ClassificationName | null;
  species?: string | null;
  element?: Sw20ElementName | null;
  reputation?: number | null;
  weak_point?: Sw20WeakPoint | null;
  loot?: Sw20LootRow[];
  unique_skills?: Sw20UniqueSkill[];
  chart?: string[];
  familiar?: boolean | null;
  needs_stunt?: {
    [k: string]: string;
  } | null;
  stunt_hp?: number | null;
  listed_as?: string | null;
  submerged?: boolean | null;
  form?: Sw20Form | null;
  side?: string;
  joins?: boolean | null;
  call_mp?: number | null;
}
/**
 * One section of a monster. With no `accuracy` it has no attack; with no `damage` its hits only entangle.
 *
 * `uses` is the part of the body that strikes, or the id of something that the monster holds. `parts` are those of the
 * monster's special parts that are on this section, by default all. One with a `capacity` reloads after so many shots.
 */
export interface Sw20Section {
  id: string;
  evasion: number;
  defense: number;
  hp: number;
  accuracy?: number | null;
  damage?: (string | number) | null;
  core?: boolean;
  entangles?: boolean;
  uses?: string;
  element?: Sw20ElementName | null;
  magic_damage?: boolean;
  lacks?: Sw20LocationName[];
  parts?: string[];
  current_hp?: number | null;
  edged?: boolean | null;
  range?: number | null;
  ranged?: boolean;
  capacity?: number | null;
}
/**
 * A special part's share of a monster's Accuracy and Evasion, lost while the part is bound.
 */
export interface Sw20PartBonus {
  part: string;
  accuracy?: number;
  evasion?: number;
}
/**
 * What a Sage who reaches `value` learns: a `bonus` for what it is `against`.
 */
export interface Sw20WeakPoint {
  value: number;
  against: Sw20WeakPointName;
  bonus: number;
}
/**
 * One row of a monster's loot table.
 */
export interface Sw20LootRow {
  roll: string | number;
  item: string;
}
/**
 * An ability that a monster's sheet spells out. Each of its `sections` has it, or else the whole monster.
 *
 * Its `text`, in paragraphs, is for the GM alone. A trigger rolls with the `standard_value` and adds the `damage`.
 */
export interface Sw20UniqueSkill {
  name: string;
  ja?: string | null;
  also?: string[];
  counters?: {
    [k: string]: Counter;
  } | null;
  stacks?: number | null;
  manual?: boolean | null;
  kind?: Sw20KindName;
  for_each?: Sw20ForEachName | null;
  races?: string[];
  classifications?: Sw20ClassificationName[];
  species?: string[];
  kin?: string[];
  classes?: string[];
  school?: string | null;
  level?: number | null;
  gods?: string[];
  god_rank?: Sw20GodRankName | null;
  second_sword?: boolean | null;
  contract?: Sw20ContractContractName | null;
  magispheres?: Sw20MagisphereName[];
  comes_with?: Sw20ComesWithName | null;
  replaces?: string[];
  brings?: string[];
  needs?: Sw20NeedsName[];
  value?: number | null;
  whole_body?: boolean | null;
  declared?: boolean | null;
  free?: boolean | null;
  names_foe?: boolean | null;
  all_turn?: boolean | null;
  combines?: boolean | null;
  passive_in?: ("2.0" | "2.5") | null;
  only_in?: ("2.0" | "2.5") | null;
  cooldown?: number | null;
  choices?: Sw20NameName[];
  choices_ja?: string[];
  apart?: boolean | null;
  charges?: (number | string) | null;
  escapable?: boolean | null;
  sole?: boolean | null;
  asks?: string[];
  only_lent?: boolean | null;
  effects?: (
    | Sw20Add
    | Sw20Base
    | Sw20Soften
    | Sw20PassOn
    | Sw20Fix
    | Sw20Automatic
    | Sw20Grant
    | Sw20Forbid
    | Sw20Lend
    | Sw20Wield
    | Sw20HasPart
    | Sw20HasAttack
    | Sw20Runs
    | Sw20Extra
    | Sw20Spread
    | Sw20Multiply
    | Sw20Saver
    | Sw20Pierce
    | Sw20Imbue
    | Sw20Load
    | Sw20Impose
    | Sw20Trigger
  )[];
  use?: Sw20Usage | null;
  use_at_6?: Sw20Usage | null;
  use_at_11?: Sw20Usage | null;
  lasting?: (
    | Sw20Add
    | Sw20Base
    | Sw20Soften
    | Sw20PassOn
    | Sw20Fix
    | Sw20Automatic
    | Sw20Grant
    | Sw20Forbid
    | Sw20Lend
    | Sw20Wield
    | Sw20HasPart
    | Sw20HasAttack
    | Sw20Runs
    | Sw20Extra
    | Sw20Spread
    | Sw20Multiply
    | Sw20Saver
    | Sw20Pierce
    | Sw20Imbue
    | Sw20Load
    | Sw20Impose
    | Sw20Trigger
  )[];
  renews?: boolean | null;
  ends?: Sw20EndsName[];
  woken_by?: ("major" | "minor") | null;
  from_memory?: boolean | null;
  utility?: boolean | null;
  sections?: string[];
  guards?: string[];
  guards_needed?: number | null;
  standard_value?: number | null;
  damage?: (string | number) | null;
  text?: string[];
}
/**
 * What the verb `becomes` turns a monster into.
 */
export interface Sw20Form {
  id: string;
  level: number;
  fortitude: number;
  willpower: number;
  sections: Sw20Section[];
  name?: string;
  copies?: number | null;
  position?: number[] | null;
  speed?: number | null;
  hidden?: boolean | null;
  host?: {
    [k: string]: unknown;
  } | null;
  counters?: {
    [k: string]: number;
  } | null;
  owner?: string | null;
  mp?: number;
  has_mp?: boolean;
  current_mp?: number | null;
  vitality?: ("conscious" | "unconscious") | null;
  area?: ("front" | "rear") | null;
  edition?: ("2.0" | "2.5") | null;
  magic?: {
    [k: string]: Sw20Magic;
  } | null;
  god?: Sw20GodName | null;
  contracts?: Sw20ContractName[] | null;
  magispheres?: Sw20MagisphereName[] | null;
  initiative?: number | null;
  earshot?: number | null;
  metal_armor?: boolean;
  soulscars?: number | null;
  feats?: Sw20FeatName[];
  abilities?: (Sw20Listed | string)[];
  declared_feats?: Sw20DeclaredFeat[];
  shield?: Sw20Shield | null;
  weapons?: Sw20Weapon[];
  tools?: Sw20Tool[];
  spells?: Sw20Spell[];
  parts?: string[];
  lacks?: Sw20LocationName[];
  aim_penalties?: {
    [k: string]: number;
  };
  has_lungs?: boolean;
  holds_breath?: boolean;
  breathes_water?: boolean;
  cannot_fall?: boolean;
  immune_to_entanglement?: boolean | null;
  definitions?: {
    [k: string]: Sw20Ability;
  } | null;
  stated?: ("has_lungs" | "holds_breath")[];
  cores?: "any" | "all";
  sword_shards?: number;
  perception?: string | null;
  intellect?: Sw20IntellectName | null;
  part_bonuses?: Sw20PartBonus[];
  undead?: boolean;
  mount?: boolean | null;
  rolls?: boolean | null;
  classification?: Sw20ClassificationName | null;
  species?: string | null;
  element?: Sw20ElementName | null;
  reputation?: number | null;
  weak_point?: Sw20WeakPoint | null;
  loot?: Sw20LootRow[];
  unique_skills?: Sw20UniqueSkill[];
  chart?: string[];
  familiar?: boolean | null;
  needs_stunt?: {
    [k: string]: string;
  } | null;
  stunt_hp?: number | null;
  listed_as?: string | null;
  submerged?: boolean | null;
  side?: string;
}
/**
 * A monster. Its `initiative` is the listed target number; its other figures are 7 below the fixed values.
 *
 * The players' `mount` rolls its dice as they do, and so does any monster that `rolls`.
 */
export interface Sw20MonsterSheet {
  kind: "monster";
  id: string;
  side: string;
  level: number;
  fortitude: number;
  willpower: number;
  sections: Sw20Section[];
  name?: string;
  copies?: number | null;
  position?: number[] | null;
  speed?: number | null;
  hidden?: boolean | null;
  host?: {
    [k: string]: unknown;
  } | null;
  counters?: {
    [k: string]: number;
  } | null;
  owner?: string | null;
  mp?: number;
  has_mp?: boolean;
  current_mp?: number | null;
  vitality?: ("conscious" | "unconscious") | null;
  area?: ("front" | "rear") | null;
  edition?: ("2.0" | "2.5") | null;
  magic?: {
    [k: string]: Sw20Magic;
  } | null;
  god?: Sw20GodName | null;
  contracts?: Sw20ContractName[] | null;
  magispheres?: Sw20MagisphereName[] | null;
  initiative?: number | null;
  earshot?: number | null;
  metal_armor?: boolean;
  soulscars?: number | null;
  feats?: Sw20FeatName[];
  abilities?: (Sw20Listed | string)[];
  declared_feats?: Sw20DeclaredFeat[];
  shield?: Sw20Shield | null;
  weapons?: Sw20Weapon[];
  tools?: Sw20Tool[];
  spells?: Sw20Spell[];
  parts?: string[];
  lacks?: Sw20LocationName[];
  aim_penalties?: {
    [k: string]: number;
  };
  has_lungs?: boolean;
  holds_breath?: boolean;
  breathes_water?: boolean;
  cannot_fall?: boolean;
  immune_to_entanglement?: boolean | null;
  definitions?: {
    [k: string]: Sw20Ability;
  } | null;
  stated?: ("has_lungs" | "holds_breath")[];
  cores?: "any" | "all";
  sword_shards?: number;
  perception?: string | null;
  intellect?: Sw20IntellectName | null;
  part_bonuses?: Sw20PartBonus[];
  undead?: boolean;
  mount?: boolean | null;
  rolls?: boolean | null;
  classification?: Sw20ClassificationName | null;
  species?: string | null;
  element?: Sw20ElementName | null;
  reputation?: number | null;
  weak_point?: Sw20WeakPoint | null;
  loot?: Sw20LootRow[];
  unique_skills?: Sw20UniqueSkill[];
  chart?: string[];
  familiar?: boolean | null;
  needs_stunt?: {
    [k: string]: string;
  } | null;
  stunt_hp?: number | null;
  listed_as?: string | null;
  submerged?: boolean | null;
  form?: Sw20Form | null;
}
/**
 * Attack with a `weapon` or a monster's `section`. `item`, `hand` or `part` narrows a tangling weapon's `aim`.
 *
 * A sweeping attack has `targets` in place of `target`.
 */
export interface Sw20AttackCommand {
  do: "attack";
  actor: string;
  target?: string | null;
  weapon?: string | null;
  section?: string | null;
  target_section?: string | null;
  aim?: Sw20LocationName | null;
  item?: string | null;
  hand?: ("right" | "left") | null;
  part?: string | null;
  then?: Sw20FollowUp | null;
  targets?: (Sw20Target | string)[];
}
/**
 * The other hand's attack. Its target defaults to the first attack's. One left for `later` is a further attack.
 */
export interface Sw20FollowUp {
  weapon: string;
  target?: string | null;
  target_section?: string | null;
  aim?: Sw20LocationName | null;
  item?: string | null;
  hand?: ("right" | "left") | null;
  part?: string | null;
  later?: boolean | null;
}
/**
 * A combatant, or one `section` of it.
 */
export interface Sw20Target {
  target: string;
  section?: string | null;
}
/**
 * Cast a spell or use a breath weapon. A mana `stone` pays first; `choice` is one of the spell's choices.
 *
 * A teleport or a wall goes `to` a point, or to an `area`. A summons may name the `servant` that it is for.
 */
export interface Sw20CastCommand {
  do: "cast";
  actor: string;
  spell: string;
  target?: string | null;
  section?: string | null;
  target_section?: string | null;
  targets?: (Sw20Target | string)[];
  stone?: number | null;
  second_stone?: number | null;
  choice?: Sw20NameName | null;
  centre?: number[] | null;
  to?: number[] | null;
  area?: Sw20AreaName | null;
  servant?: string | null;
  spend?: number | null;
}
/**
 * Use a technique, evocation, skill or spell.
 *
 * An evocation takes a card's `rank`, and may be made a `major` action. `spend` is how much, where that is open.
 */
export interface Sw20UseCommand {
  do: "use";
  actor: string;
  ability: string;
  target?: string | null;
  section?: string | null;
  target_section?: string | null;
  targets?: (Sw20Target | string)[];
  stone?: number | null;
  second_stone?: number | null;
  choice?: Sw20NameName | null;
  rank?: Sw20RankName | null;
  major?: boolean | null;
  centre?: number[] | null;
  to?: number[] | null;
  area?: Sw20AreaName | null;
  servant?: string | null;
  spend?: number | null;
}
/**
 * Use up a potion or a herb, by default on oneself.
 */
export interface Sw20UseItemCommand {
  do: "use_item";
  actor: string;
  item: string;
  target?: string | null;
}
/**
 * Use a technique, evocation or spell in Combat Preparation: before the fight's first turn, and with no turn.
 */
export interface Sw20PrepareCommand {
  do: "prepare";
  actor: string;
  ability: string;
  target?: string | null;
  section?: string | null;
  target_section?: string | null;
  targets?: (Sw20Target | string)[];
  stone?: number | null;
  second_stone?: number | null;
  choice?: Sw20NameName | null;
  rank?: Sw20RankName | null;
  major?: boolean | null;
  centre?: number[] | null;
  to?: number[] | null;
  area?: Sw20AreaName | null;
  servant?: string | null;
  spend?: number | null;
}
/**
 * Spend a Major Action on filling a gun.
 */
export interface Sw20ReloadCommand {
  do: "reload";
  actor: string;
  weapon: string;
}
/**
 * Spend a Major Action on trying to break a monster's hold or an effect's: the oldest, or that of one `binding`.
 */
export interface Sw20EscapeCommand {
  do: "escape";
  actor: string;
  binding?: string | null;
}
/**
 * Shake a sleeper awake.
 */
export interface Sw20WakeCommand {
  do: "wake";
  actor: string;
  target: string;
}
/**
 * After the fight, try to bring someone round.
 */
export interface Sw20FirstAidCommand {
  do: "first_aid";
  actor: string;
  target: string;
}
/**
 * Make a Monster Knowledge check. It is free and needs no turn.
 */
export interface Sw20IdentifyCommand {
  do: "identify";
  actor: string;
  target: string;
}
/**
 * Try to pull the target down. Where two hold each other, `role` says which line is pulled.
 */
export interface Sw20TugOfWarCommand {
  do: "tug_of_war";
  actor: string;
  target: string;
  role?: ("holder" | "victim") | null;
  section?: string | null;
}
/**
 * Spend a Major Action to take one binding, by default the oldest, off oneself or another.
 */
export interface Sw20RemoveBindingCommand {
  do: "remove_binding";
  actor: string;
  target?: string | null;
  binding?: string | null;
  section?: string | null;
}
/**
 * Free one's own weapon from a dropped item or a fallen target.
 */
export interface Sw20UntangleCommand {
  do: "untangle";
  actor: string;
  weapon: string;
}
/**
 * Move, once a turn and before any Major Action: at a `pace`, or to another `area` at the pace that it takes.
 *
 * In metres it goes `to` a point, or `towards` or `away_from` someone by so many `metres`, by way of any `via`. A
 * turn's moves add up, and their length decides the pace.
 */
export interface Sw20MoveCommand {
  do: "move";
  actor: string;
  to?: number[] | null;
  via?: number[][];
  towards?: string | null;
  away_from?: string | null;
  metres?: number | null;
  pace?: Sw20PaceName | null;
  area?: Sw20AreaName | null;
}
/**
 * Spend a Major Action on getting ready to leave a skirmish next turn.
 */
export interface Sw20WithdrawCommand {
  do: "withdraw";
  actor: string;
}
/**
 * Get up from prone.
 */
export interface StandUpCommand {
  do: "stand_up";
  actor: string;
}
/**
 * Get onto a mount. For a Rider it is a Minor Action.
 */
export interface Sw20MountCommand {
  do: "mount";
  actor: string;
  target: string;
}
/**
 * Get off a mount. For a Rider it is a Minor Action.
 */
export interface Sw20DismountCommand {
  do: "dismount";
  actor: string;
}
/**
 * Let go of an item.
 */
export interface DropCommand {
  do: "drop";
  actor: string;
  item: string;
}
/**
 * Take one of the actor's own items up from the ground.
 */
export interface PickUpCommand {
  do: "pick_up";
  actor: string;
  item: string;
}
/**
 * Change weapons: take out an item that is put away.
 */
export interface Sw20DrawCommand {
  do: "draw";
  actor: string;
  item: string;
}
/**
 * Declare a feat or a monster's skill.
 *
 * Some take a `target` or `targets`, a `choice` of figure, or a multiple in `times`.
 */
export interface Sw20DeclareFeatCommand {
  do: "declare_feat";
  actor: string;
  feat: string;
  target?: string | null;
  targets?: string[];
  section?: string | null;
  choice?: Sw20NameName | null;
  times?: number | null;
}
/**
 * Take Alternate Form or Beast Form, or leave it with a Major Action.
 */
export interface Sw20AlternateFormCommand {
  do: "alternate_form";
  actor: string;
}
/**
 * A Grassrunner touches the target to end one timed magical `effect`, by default the oldest.
 */
export interface Sw20DispelCommand {
  do: "dispel";
  actor: string;
  target: string;
  effect?: string | null;
}
/**
 * A Lildraken takes off.
 */
export interface Sw20FlyCommand {
  do: "fly";
  actor: string;
}
/**
 * A Lildraken lands.
 */
export interface Sw20LandCommand {
  do: "land";
  actor: string;
}
/**
 * Hold hands with an ally, so that an Elf or Dwarf of the two shares their trait.
 */
export interface Sw20JoinHandsCommand {
  do: "join_hands";
  actor: string;
  target: string;
}
/**
 * Stop holding hands, or let a victim out of a monster's hold.
 */
export interface Sw20LetGoCommand {
  do: "let_go";
  actor: string;
  target: string;
}
/**
 * A Runefolk turns HP into MP.
 */
export interface Sw20ConvertHpCommand {
  do: "convert_hp";
  actor: string;
  amount: number;
}
/**
 * An Elf of level 11 spends an hour in water and recovers as if from six hours of sleep.
 */
export interface Sw20SoakCommand {
  do: "soak";
  target: string;
  reason?: string;
}
/**
 * Deal damage. `physical` meets Defense, `magic` only other reductions, and `direct` nothing.
 */
export interface Sw20ApplyDamageCommand {
  do: "apply_damage";
  reason: string;
  target: string;
  amount: number;
  kind?: Sw20ApplyDamageKindName;
  section?: string | null;
  element?: Sw20ElementName | null;
}
/**
 * Restore HP and MP, up to their maximums. It wakes nobody.
 */
export interface Sw20ApplyHealingCommand {
  do: "apply_healing";
  reason: string;
  target: string;
  amount?: number;
  mp?: number;
  section?: string | null;
}
/**
 * Take MP, for something that Bolas does not play.
 */
export interface Sw20SpendMpCommand {
  do: "spend_mp";
  reason: string;
  target: string;
  amount: number;
}
/**
 * An attack with no attacker, such as a trap. `accuracy` is its success value; `level` feeds a fumble.
 */
export interface Sw20HazardCommand {
  do: "hazard";
  reason: string;
  target: string;
  accuracy: number;
  damage: string | number;
  level?: number;
  section?: string | null;
}
/**
 * Wake someone (at 1 HP or more), knock them out, or kill them.
 */
export interface Sw20SetVitalityCommand {
  do: "set_vitality";
  reason: string;
  target: string;
  vitality: Sw20VitalityName;
}
/**
 * Bind a location, with a `holder` and their `weapon` or with nobody on the other end.
 */
export interface Sw20AddBindingCommand {
  do: "add_binding";
  reason: string;
  target: string;
  location: Sw20LocationName;
  section?: string | null;
  item?: string | null;
  hand?: ("right" | "left") | null;
  part?: string | null;
  holder?: string | null;
  weapon?: string | null;
}
/**
 * Put a binding, by default the newest, on a more reasonable location.
 */
export interface Sw20MoveBindingCommand {
  do: "move_binding";
  reason: string;
  target: string;
  location: Sw20LocationName;
  binding?: string | null;
  item?: string | null;
  hand?: ("right" | "left") | null;
  part?: string | null;
  section?: string | null;
}
/**
 * Take a binding, by default the oldest, off at no cost.
 */
export interface Sw20CutBindingCommand {
  do: "cut_binding";
  reason: string;
  target: string;
  binding?: string | null;
}
/**
 * Rule whether a hit location can be caught, or what aiming at it costs. `section` and `part` limit the ruling.
 */
export interface Sw20SetLocationCommand {
  do: "set_location";
  reason: string;
  target: string;
  location: Sw20LocationName;
  present?: boolean | null;
  penalty?: number | null;
  section?: string | null;
  part?: string | null;
}
/**
 * Put someone in an area, as their own side sees it.
 */
export interface Sw20SetAreaCommand {
  do: "set_area";
  reason: string;
  target: string;
  area: Sw20AreaName;
}
/**
 * A change of shape, such as to a bat, that sheds every binding. The new shape may be `immune`.
 */
export interface Sw20ChangeFormCommand {
  do: "change_form";
  target: string;
  reason?: string;
  immune?: boolean;
}
/**
 * Forced movement or a teleport: every line to or from the target leaves its holder's hand.
 */
export interface Sw20DisplaceCommand {
  do: "displace";
  target: string;
  reason?: string;
}
/**
 * Let minutes go by, for timed effects and an Elf's hour under water.
 */
export interface Sw20PassTimeCommand {
  do: "pass_time";
  minutes: number;
  reason?: string;
}
/**
 * Give everyone their daily uses back.
 */
export interface Sw20NewDayCommand {
  do: "new_day";
  reason?: string;
}
/**
 * Put someone under water, or bring them up.
 */
export interface Sw20SubmergeCommand {
  do: "submerge";
  target: string;
  reason?: string;
  submerged?: boolean;
}
/**
 * Have a `side`, by default the winners, sleep for some `hours`.
 */
export interface Sw20RestCommand {
  do: "rest";
  hours: number;
  reason?: string;
  side?: string | null;
}
/**
 * Give each character of the winning side an `amount` of XP: by default that for the monsters that fell.
 */
export interface Sw20AwardXpCommand {
  do: "award_xp";
  reason?: string;
  amount?: number | null;
}
/**
 * Have a character make a Danger Sense check against a target number.
 */
export interface Sw20DangerSenseCommand {
  do: "danger_sense";
  target: string;
  tn: number;
  reason?: string;
}
/**
 * Give a character a Work Skill, or raise one, to `level`: by default one more than they have.
 */
export interface Sw20LearnWorkSkillCommand {
  do: "learn_work_skill";
  target: string;
  skill: string;
  reason?: string;
  level?: number | null;
}
/**
 * Have a character roll 2d + a Work Skill's level + one `ability`'s bonus against a target number.
 */
export interface Sw20WorkCheckCommand {
  do: "work_check";
  target: string;
  skill: string;
  ability: Sw20AbilityName;
  tn: number;
  reason?: string;
}
/**
 * Have a character roll 2d for loot. Doubles mean nothing special.
 */
export interface Sw20RollLootCommand {
  do: "roll_loot";
  target: string;
  reason?: string;
}
/**
 * After the fight, search a fallen monster.
 */
export interface Sw20LootCommand {
  do: "loot";
  actor: string;
  target: string;
}
/**
 * Put a combatant anywhere on the board, whatever is in the way.
 */
export interface PlaceCommand {
  do: "place";
  target: string;
  to: number[];
  reason?: string;
}
/**
 * Replace the board's walls, as when a door opens.
 */
export interface SetWallsCommand {
  do: "set_walls";
  walls: number[][][];
  reason?: string;
}
/**
 * Begin a turn without doing anything yet. Any other command begins it too.
 */
export interface BeginTurnCommand {
  do: "begin_turn";
  actor: string;
}
/**
 * End the actor's turn.
 */
export interface EndTurnCommand {
  do: "end_turn";
  actor: string;
}
/**
 * Bring a new combatant into the fight.
 */
export interface Sw20JoinCommand {
  do: "join";
  combatant: Sw20Sheet;
  reason?: string;
}
/**
 * Take a combatant out of the fight.
 */
export interface LeaveCommand {
  do: "leave";
  target: string;
  reason?: string;
}
/**
 * Show a hidden combatant to the other sides.
 */
export interface RevealCommand {
  do: "reveal";
  target: string;
  reason?: string;
}
/**
 * Keep a combatant from the other sides, until they act or are revealed.
 */
export interface HideCommand {
  do: "hide";
  target: string;
  reason?: string;
}
/**
 * End the fight, with or without a winning side.
 */
export interface EndFightCommand {
  do: "end_fight";
  reason?: string;
  winner?: string | null;
}
/**
 * Put a named modifier on one figure, for some `rounds` counted on `source`'s turn, or until removed.
 */
export interface AddModifierCommand {
  do: "add_modifier";
  reason: string;
  target: string;
  name: string;
  stat: string;
  value: number;
  rounds?: number | null;
  source?: string | null;
}
/**
 * End a named modifier or timed effect.
 */
export interface RemoveModifierCommand {
  do: "remove_modifier";
  reason: string;
  target: string;
  name: string;
}
/**
 * Knock a combatant prone, or stand them up with no penalty.
 */
export interface SetPostureCommand {
  do: "set_posture";
  reason: string;
  target: string;
  posture: "standing" | "prone";
}
/**
 * `who` uses an ability. There are no `targets` where it is for them alone, and no `centre` but in metres.
 */
export interface AbilityUsedEvent {
  seq: number;
  type: "ability_used";
  who: string;
  ability: string;
  targets?: string[];
  centre?: number[] | null;
  radius?: number | null;
  text?: string;
}
/**
 * An ability acts by itself, on a `target` if there is one.
 */
export interface TriggeredEvent {
  seq: number;
  type: "triggered";
  who: string;
  ability: string;
  target?: string | null;
  text?: string;
}
/**
 * Abilities have set each other off as often as they may.
 */
export interface ChainCutEvent {
  seq: number;
  type: "chain_cut";
  who: string;
  limit: number;
  text?: string;
}
/**
 * A part of `who`'s ability that Bolas does not play applies now, and is for the GM to rule.
 */
export interface RemindedEvent {
  seq: number;
  type: "reminded";
  who: string;
  ability?: string;
  text?: string;
  targets?: string[];
  text_ja?: string | null;
}
/**
 * An `ability` changed one of `who`'s counters by an `amount`, to its new `value`.
 */
export interface CounterChangedEvent {
  seq: number;
  type: "counter_changed";
  who: string;
  counter?: string;
  amount?: number;
  value?: number;
  ability?: string;
  text?: string;
}
/**
 * `who`'s ability has brought a `servant` in, or none where their side has its `limit` of them already.
 */
export interface SummonedEvent {
  seq: number;
  type: "summoned";
  who: string;
  ability: string;
  servant?: string | null;
  is_timed?: boolean | null;
  limit?: number | null;
  text?: string;
}
/**
 * One of `who`'s machines for an imposed state took this trigger, which led `to` a state.
 */
export interface StateChangedEvent {
  seq: number;
  type: "state_changed";
  who: string;
  machine: string;
  trigger: string;
  to: string;
  text?: string;
}
/**
 * A roll or fixed value with all its terms. `automatic` is set where the faces alone decide it.
 */
export interface CheckMadeEvent {
  seq: number;
  type: "check_made";
  who: string;
  purpose: string;
  terms: (Term | HiddenTerms)[];
  total?: number;
  automatic?: ("success" | "failure") | null;
  topic?: string | null;
  text?: string;
}
/**
 * One part of a number: a stable `code`, its `value`, and the `owner` whose side may see it.
 *
 * `ability` names what brought it about, where the code does not. It is only wording, so the audit passes over it.
 */
export interface Term {
  code: string;
  value: number;
  owner: string;
  label?: string | null;
  faces?: number[];
  ability?: string | null;
}
export interface HiddenTerms {
  code: "hidden";
}
/**
 * `who`'s attack hit the `target`.
 */
export interface AttackHitEvent {
  seq: number;
  type: "attack_hit";
  who: string;
  target: string;
  text?: string;
}
/**
 * `who`'s attack missed the `target`.
 */
export interface AttackMissedEvent {
  seq: number;
  type: "attack_missed";
  who: string;
  target: string;
  text?: string;
}
/**
 * A command was accepted. `queued` is the command that waits for a turn's start to finish.
 */
export interface ActionBeganEvent {
  seq: number;
  type: "action_began";
  command: {
    [k: string]: unknown;
  };
  queued?: {
    [k: string]: unknown;
  } | null;
  text?: string;
}
/**
 * The action that began at event `action` was taken back.
 */
export interface ActionUndoneEvent {
  seq: number;
  type: "action_undone";
  action: number;
  text?: string;
}
/**
 * The action that began at event `action` stands again.
 */
export interface ActionRedoneEvent {
  seq: number;
  type: "action_redone";
  action: number;
  text?: string;
}
/**
 * The action that began at event `action` was cancelled at a prompt, for good.
 */
export interface ActionVoidedEvent {
  seq: number;
  type: "action_voided";
  action: number;
  text?: string;
}
/**
 * The dice of these `combatants` may now come from `source`. The seed may always roll for them.
 */
export interface DiceSourceSetEvent {
  seq: number;
  type: "dice_source_set";
  combatants: string[];
  source: SourceName;
  text?: string;
}
/**
 * A `seed` that nobody can guess took the place of one that they could. No view or fork keeps the seed.
 *
 * It marks the start of live play, so scripted dice must be announced anew.
 */
export interface SeedReplacedEvent {
  seq: number;
  type: "seed_replaced";
  seed?: string | null;
  text?: string;
}
/**
 * The action waits for `who` to roll `dice`, or to pick among `options`. An answer cites this `seq`.
 *
 * `hint` is the roll as a dice bot takes it. `faces` are the dice that a choice is about. `target` is the one
 * of the action's targets that it is for.
 */
export interface PromptedEvent {
  seq: number;
  type: "prompted";
  who: string;
  purpose: string;
  dice?: number | null;
  options?: (boolean | number | string)[];
  about?: string | null;
  hint?: string | null;
  faces?: number[];
  topic?: string | null;
  target?: string | null;
  text?: string;
}
/**
 * `who` rolled these `faces`, which came from the seed, a script or the table.
 */
export interface DiceRolledEvent {
  seq: number;
  type: "dice_rolled";
  who: string;
  purpose: string;
  source: SourceName;
  faces?: number[];
  topic?: string | null;
  text?: string;
}
/**
 * `who` picked one of a prompt's options.
 */
export interface ChoiceMadeEvent {
  seq: number;
  type: "choice_made";
  who: string;
  purpose: string;
  value: boolean | number | string;
  about?: string | null;
  topic?: string | null;
  text?: string;
}
/**
 * The sides act in this order.
 */
export interface OrderSetEvent {
  seq: number;
  type: "order_set";
  sides: string[];
  text?: string;
}
/**
 * A new round began, and everyone may act again.
 */
export interface RoundBeganEvent {
  seq: number;
  type: "round_began";
  round: number;
  text?: string;
}
/**
 * It is now this side that acts.
 */
export interface SideCalledEvent {
  seq: number;
  type: "side_called";
  side: string;
  text?: string;
}
/**
 * `who`'s turn began.
 */
export interface TurnBeganEvent {
  seq: number;
  type: "turn_began";
  who: string;
  text?: string;
}
/**
 * `who`'s turn began, within the one that is open.
 */
export interface TurnSharedEvent {
  seq: number;
  type: "turn_shared";
  who: string;
  text?: string;
}
/**
 * `who`'s turn is over.
 */
export interface TurnEndedEvent {
  seq: number;
  type: "turn_ended";
  who: string;
  text?: string;
}
/**
 * The fight was decided, or the GM ended it.
 */
export interface FightEndedEvent {
  seq: number;
  type: "fight_ended";
  winner: string | null;
  by_gm: boolean;
  text?: string;
}
/**
 * A fight that was decided is contested again.
 */
export interface FightResumedEvent {
  seq: number;
  type: "fight_resumed";
  text?: string;
}
/**
 * `who` went `to` a point: by their own `move` of so many `metres`, or put there by the `gm` or another `cause`.
 */
export interface PositionChangedEvent {
  seq: number;
  type: "position_changed";
  who: string;
  to: number[];
  cause?: string;
  via?: number[][];
  metres?: number | null;
  text?: string;
}
/**
 * The board now has these walls.
 */
export interface WallsSetEvent {
  seq: number;
  type: "walls_set";
  walls: number[][][];
  text?: string;
}
/**
 * `who` is hidden no longer. It may be the first that other sides hear of them, or of their `side`.
 */
export interface CombatantRevealedEvent {
  seq: number;
  type: "combatant_revealed";
  who: string;
  side: string;
  name: string;
  text?: string;
}
/**
 * The other sides lose sight of `who`.
 */
export interface CombatantHiddenEvent {
  seq: number;
  type: "combatant_hidden";
  who: string;
  text?: string;
}
/**
 * `who` left the fight.
 */
export interface CombatantLeftEvent {
  seq: number;
  type: "combatant_left";
  who: string;
  text?: string;
}
/**
 * `who` fell, or was knocked down.
 */
export interface FellProneEvent {
  seq: number;
  type: "fell_prone";
  who: string;
  cause: string;
  text?: string;
}
/**
 * `who` got up, and is unsteady until their turn ends.
 */
export interface BeganRisingEvent {
  seq: number;
  type: "began_rising";
  who: string;
  text?: string;
}
/**
 * `who` is standing, with no penalty left.
 */
export interface StoodUpEvent {
  seq: number;
  type: "stood_up";
  who: string;
  text?: string;
}
/**
 * A weapon, shield or tool left `who`'s hand.
 */
export interface WeaponDroppedEvent {
  seq: number;
  type: "weapon_dropped";
  who: string;
  item: string;
  cause: string;
  text?: string;
}
/**
 * `who` took an item up from the ground.
 */
export interface WeaponPickedUpEvent {
  seq: number;
  type: "weapon_picked_up";
  who: string;
  item: string;
  text?: string;
}
/**
 * `who` put an item away.
 */
export interface WeaponStowedEvent {
  seq: number;
  type: "weapon_stowed";
  who: string;
  item: string;
  text?: string;
}
/**
 * `who` took out an item that was put away.
 */
export interface WeaponDrawnEvent {
  seq: number;
  type: "weapon_drawn";
  who: string;
  item: string;
  text?: string;
}
/**
 * An effect began. It replaces the castings of its name, but for those that it `keeps`, by their place.
 */
export interface EffectAddedEvent {
  seq: number;
  type: "effect_added";
  who: string;
  effect: Effect;
  keeps?: number[];
  text?: string;
}
/**
 * Named modifiers on a combatant, until `source`'s turn in round `expires`, or for good if that is None.
 *
 * `potency` is what a dispel must beat; an effect without one is not magic. Several castings of one name may be
 * on someone, each on some `sections` or on all, and the strongest count: one, or as many as it `stacks`. `strength`
 * is what it adds beyond its modifiers, and `value` the number that its user chose, as by a card's rank. Its
 * `choice` is which of its ability's forms it has.
 */
export interface Effect {
  name: string;
  source: string;
  expires?: number | null;
  modifiers?: Modifier[];
  potency?: number | null;
  sections?: string[];
  stacks?: number | null;
  strength?: number | null;
  value?: number | null;
  zone?: Zone | null;
  choice?: string | null;
}
/**
 * What an `ability` has fixed to a place: a circle of some `radius`, or without one a wall.
 *
 * In metres it has a `centre`, or the `ends` of a wall. In areas it has the id of an `area`, which a wall shuts off.
 */
export interface Zone {
  ability: string;
  radius?: number | null;
  centre?: number[] | null;
  ends?: number[][];
  area?: string | null;
  potency?: number | null;
}
/**
 * An effect ran out or was lifted, but for the castings of it that it `keeps`, by their place.
 *
 * `choice` is the form that ended, where only other forms of it are kept.
 */
export interface EffectEndedEvent {
  seq: number;
  type: "effect_ended";
  who: string;
  name: string;
  cause: string;
  keeps?: number[];
  choice?: string | null;
  text?: string;
}
/**
 * `who` came into the fight after its start.
 */
export interface Sw20CombatantJoinedEvent {
  seq: number;
  type: "combatant_joined";
  who: string;
  side: string;
  name: string;
  sheet?: Sw20Sheet;
  text?: string;
}
/**
 * An attack fell on the one who covers its target.
 */
export interface Sw20AttackCoveredEvent {
  seq: number;
  type: "attack_covered";
  who: string;
  ally: string;
  text?: string;
}
/**
 * `section` and `target_section` are named only for those with several.
 */
export interface Sw20AttackDeclaredEvent {
  seq: number;
  type: "attack_declared";
  who: string;
  target: string;
  weapon?: string | null;
  section?: string | null;
  target_section?: string | null;
  aim?: string | null;
  others?: Sw20Target[];
  text?: string;
}
/**
 * `who`'s shot strayed onto a `target`, or their area or line took one in, or a draw left one out or in.
 */
export interface Sw20CaughtEvent {
  seq: number;
  type: "caught";
  who: string;
  target: string;
  cause: Sw20CauseName;
  section?: string | null;
  text?: string;
}
/**
 * `who` met the `target`'s attack with one of their own.
 */
export interface Sw20CounteredEvent {
  seq: number;
  type: "countered";
  who: string;
  target: string;
  won: boolean;
  text?: string;
}
/**
 * A hit that might have bound did not.
 */
export interface Sw20BindingFailedEvent {
  seq: number;
  type: "binding_failed";
  who: string;
  cause: "immune" | "no_location";
  text?: string;
}
/**
 * A damage roll of `who`'s does not count.
 */
export interface Sw20DamageRollDiscardedEvent {
  seq: number;
  type: "damage_roll_discarded";
  who: string;
  terms: (Term | HiddenTerms)[];
  total?: number;
  text?: string;
}
/**
 * `faces` are the table's dice in order, and `rows` the rows that count.
 */
export interface Sw20DefenseFumbledEvent {
  seq: number;
  type: "defense_fumbled";
  who: string;
  rows: number[];
  table: string;
  faces?: number[];
  text?: string;
}
/**
 * `who` turned their dice over.
 */
export interface Sw20FateChangedEvent {
  seq: number;
  type: "fate_changed";
  who: string;
  purpose: string;
  rolled?: number[];
  faces?: number[];
  topic?: string | null;
  text?: string;
}
/**
 * A hazard was settled against `who`.
 */
export interface Sw20HazardResolvedEvent {
  seq: number;
  type: "hazard_resolved";
  who: string;
  hit: boolean;
  accuracy?: number;
  text?: string;
}
/**
 * A location that the target does not have is rolled again.
 */
export interface Sw20LocationRolledEvent {
  seq: number;
  type: "location_rolled";
  who: string;
  target: string;
  face: number;
  location: string;
  present: boolean;
  text?: string;
}
/**
 * A die chose which item, hand or part was caught.
 */
export interface Sw20PickedEvent {
  seq: number;
  type: "picked";
  who: string;
  face: number;
  detail: string;
  text?: string;
}
/**
 * `spared` says more exactly how the target got off, such as `immune` where the half that is left is cancelled.
 */
export interface Sw20SpellResolvedEvent {
  seq: number;
  type: "spell_resolved";
  who: string;
  target: string;
  result: Sw20ResultName;
  spared?: Sw20SparedName | null;
  section?: string | null;
  text?: string;
}
/**
 * `who` rolled to see what an `ability` does.
 */
export interface Sw20TableRolledEvent {
  seq: number;
  type: "table_rolled";
  who: string;
  ability: string;
  total: number;
  text?: string;
}
/**
 * `who`'s check was held against a target number.
 */
export interface Sw20TargetNumberTriedEvent {
  seq: number;
  type: "target_number_tried";
  who: string;
  purpose: string;
  passed: boolean;
  target_number?: number | null;
  text?: string;
}
/**
 * `who` started it. The first of the `holders` leads them.
 */
export interface Sw20TugOfWarBeganEvent {
  seq: number;
  type: "tug_of_war_began";
  who: string;
  victim: string;
  holders: string[];
  text?: string;
}
/**
 * A Tug of War was settled.
 */
export interface Sw20TugOfWarResolvedEvent {
  seq: number;
  type: "tug_of_war_resolved";
  victim: string;
  holders: string[];
  result: Sw20TugOfWarResolvedResultName;
  text?: string;
}
/**
 * `who`'s entanglement machine took this trigger.
 */
export interface Sw20EntanglementChangedEvent {
  seq: number;
  type: "entanglement_changed";
  who: string;
  trigger: string;
  text?: string;
}
/**
 * `who`'s breathing machine took this trigger.
 */
export interface Sw20BreathingChangedEvent {
  seq: number;
  type: "breathing_changed";
  who: string;
  trigger: string;
  text?: string;
}
/**
 * `who` lost consciousness.
 */
export interface Sw20FellUnconsciousEvent {
  seq: number;
  type: "fell_unconscious";
  who: string;
  text?: string;
}
/**
 * `who` came to.
 */
export interface Sw20WokeEvent {
  seq: number;
  type: "woke";
  who: string;
  text?: string;
}
/**
 * `who` died.
 */
export interface Sw20DiedEvent {
  seq: number;
  type: "died";
  who: string;
  text?: string;
}
/**
 * `who` may leave their skirmish in the next round.
 */
export interface Sw20WithdrawalPreparedEvent {
  seq: number;
  type: "withdrawal_prepared";
  who: string;
  text?: string;
}
/**
 * `who` used their one Counter of the round.
 */
export interface Sw20CounterTriedEvent {
  seq: number;
  type: "counter_tried";
  who: string;
  text?: string;
}
/**
 * `who`'s own result won the initiative. It is logged only where an ability of theirs asks.
 */
export interface Sw20InitiativeWonEvent {
  seq: number;
  type: "initiative_won";
  who: string;
  text?: string;
}
/**
 * `who` got onto a `mount`.
 */
export interface Sw20MountedEvent {
  seq: number;
  type: "mounted";
  who: string;
  mount: string;
  text?: string;
}
/**
 * `who` got off their mount, or came off it.
 */
export interface Sw20DismountedEvent {
  seq: number;
  type: "dismounted";
  who: string;
  is_forced?: boolean | null;
  text?: string;
}
/**
 * A daemon's chart gave this `row`. It is now held to the `urges`, or with None is left to the GM.
 */
export interface Sw20ChartReadEvent {
  seq: number;
  type: "chart_read";
  who: string;
  row?: string;
  urges?: string[] | null;
  text?: string;
}
/**
 * `who` has had the XP for this fight's monsters.
 */
export interface Sw20RewardedEvent {
  seq: number;
  type: "rewarded";
  who: string;
  text?: string;
}
/**
 * `who` took their alternate form, or left it.
 */
export interface Sw20FormChangedEvent {
  seq: number;
  type: "form_changed";
  who: string;
  trigger: string;
  text?: string;
}
/**
 * `who` took off or landed.
 */
export interface Sw20FlightChangedEvent {
  seq: number;
  type: "flight_changed";
  who: string;
  trigger: string;
  text?: string;
}
/**
 * `who` fell asleep or woke.
 */
export interface Sw20AwarenessChangedEvent {
  seq: number;
  type: "awareness_changed";
  who: string;
  trigger: string;
  text?: string;
}
/**
 * `who` used a Major Action.
 */
export interface Sw20MajorActionSpentEvent {
  seq: number;
  type: "major_action_spent";
  who: string;
  section?: string | null;
  text?: string;
}
/**
 * `who` moved at this pace.
 */
export interface Sw20MovedEvent {
  seq: number;
  type: "moved";
  who: string;
  pace: string;
  area?: string | null;
  text?: string;
}
/**
 * `who` earned experience points.
 */
export interface Sw20XpGainedEvent {
  seq: number;
  type: "xp_gained";
  who: string;
  amount: number;
  cause: string;
  text?: string;
}
/**
 * `amount` is the sum of the terms, or 0 if that is less. `hp` is what the section has left.
 */
export interface Sw20DamageTakenEvent {
  seq: number;
  type: "damage_taken";
  who: string;
  section: string;
  kind: Sw20DamageTakenKindName;
  terms: (Term | HiddenTerms)[];
  amount: number;
  hp?: number;
  source?: string | null;
  felled?: boolean | null;
  text?: string;
}
/**
 * `who` regained HP.
 */
export interface Sw20HealedEvent {
  seq: number;
  type: "healed";
  who: string;
  section: string;
  terms: (Term | HiddenTerms)[];
  amount?: number;
  hp?: number;
  text?: string;
}
/**
 * `who` spent or regained MP.
 */
export interface Sw20MpChangedEvent {
  seq: number;
  type: "mp_changed";
  who: string;
  amount?: number;
  mp?: number;
  terms?: (Term | HiddenTerms)[];
  text?: string;
}
/**
 * A binding was put on `who`.
 */
export interface Sw20BindingAddedEvent {
  seq: number;
  type: "binding_added";
  who: string;
  binding: Sw20Binding;
  text?: string;
}
/**
 * `owner`'s `weapon` around one `location` of a section. `detail` is the item, hand or special part caught.
 *
 * `holder` is the owner for as long as they hold the other end. A binding that the GM adds may have no owner.
 */
export interface Sw20Binding {
  id: string;
  location: string;
  section: string;
  state: Sw20BindingStateName;
  detail?: string | null;
  owner?: string | null;
  weapon?: string | null;
  holder?: string | null;
}
/**
 * The machine of a binding on `who` took this trigger.
 */
export interface Sw20BindingChangedEvent {
  seq: number;
  type: "binding_changed";
  who: string;
  binding: string;
  location: string;
  trigger: string;
  text?: string;
}
/**
 * A binding came off `who`.
 */
export interface Sw20BindingRemovedEvent {
  seq: number;
  type: "binding_removed";
  who: string;
  binding: string;
  location: string;
  cause: string;
  by?: string | null;
  text?: string;
}
/**
 * The GM changed whether a hit location can be caught, or the penalty for aiming at it.
 */
export interface Sw20LocationRuledEvent {
  seq: number;
  type: "location_ruled";
  who: string;
  location: string;
  present?: boolean | null;
  penalty?: number | null;
  section?: string | null;
  part?: string | null;
  text?: string;
}
/**
 * `who` took a shape that can, or cannot, be entangled.
 */
export interface Sw20ShapeChangedEvent {
  seq: number;
  type: "shape_changed";
  who: string;
  immune: boolean;
  text?: string;
}
/**
 * `who` went under water, or came up.
 */
export interface Sw20WaterChangedEvent {
  seq: number;
  type: "water_changed";
  who: string;
  submerged: boolean;
  text?: string;
}
/**
 * This many rounds went by. `combatants` are those for whom it matters, where all of them are hidden.
 */
export interface Sw20TimePassedEvent {
  seq: number;
  type: "time_passed";
  rounds: number;
  minutes?: number | null;
  combatants?: string[];
  text?: string;
}
/**
 * `who` cannot again be the target of an `ability` within this `period`.
 */
export interface Sw20TargetLimitedEvent {
  seq: number;
  type: "target_limited";
  who: string;
  ability: string;
  period: "day" | "hour";
  text?: string;
}
/**
 * A new day began, and daily uses came back.
 */
export interface Sw20DayBeganEvent {
  seq: number;
  type: "day_began";
  text?: string;
}
/**
 * `who` spent one of an ability's limited uses.
 */
export interface Sw20UseSpentEvent {
  seq: number;
  type: "use_spent";
  who: string;
  ability: string;
  text?: string;
}
/**
 * `who` took an ally's hand.
 */
export interface Sw20HandTakenEvent {
  seq: number;
  type: "hand_taken";
  who: string;
  ally: string;
  hand: string;
  ability?: string | null;
  text?: string;
}
/**
 * `who` let go of an ally's hand.
 */
export interface Sw20HandReleasedEvent {
  seq: number;
  type: "hand_released";
  who: string;
  ally: string;
  text?: string;
}
/**
 * `who` declared a feat.
 */
export interface Sw20FeatDeclaredEvent {
  seq: number;
  type: "feat_declared";
  who: string;
  feat: string;
  target?: string | null;
  others?: string[];
  section?: string | null;
  times?: number | null;
  text?: string;
}
/**
 * A declaration has covered its one attack or spell.
 */
export interface Sw20DeclarationSpentEvent {
  seq: number;
  type: "declaration_spent";
  who: string;
  feat: string;
  section?: string | null;
  text?: string;
}
/**
 * `who` cast a spell. In metres, a circle has a `centre` and a `radius`, and a line its `end`.
 */
export interface Sw20SpellCastEvent {
  seq: number;
  type: "spell_cast";
  who: string;
  spell: string;
  target: string;
  others?: Sw20Target[];
  target_section?: string | null;
  rank?: string | null;
  cards?: number | null;
  colour?: string | null;
  centre?: number[] | null;
  radius?: number | null;
  end?: number[] | null;
  text?: string;
}
/**
 * `who`'s `ability` will land as their turn ends.
 */
export interface Sw20UseDelayedEvent {
  seq: number;
  type: "use_delayed";
  who: string;
  ability: string;
  value?: number | null;
  choice?: string | null;
  text?: string;
}
/**
 * `who` took an `amount` of one kind of `card` from their stock, and has some `left`.
 */
export interface Sw20CardsSpentEvent {
  seq: number;
  type: "cards_spent";
  who: string;
  card?: string;
  amount?: number;
  left?: number;
  text?: string;
}
/**
 * An ability cannot be used again before the round that it is `ready_in`.
 */
export interface Sw20CooldownBeganEvent {
  seq: number;
  type: "cooldown_began";
  who: string;
  ability?: string;
  ready_in?: number;
  section?: string | null;
  text?: string;
}
/**
 * A shot used up an `amount` of a gun's bullets.
 */
export interface Sw20BulletsFiredEvent {
  seq: number;
  type: "bullets_fired";
  who: string;
  weapon?: string;
  amount?: number;
  text?: string;
}
/**
 * `who` filled a gun.
 */
export interface Sw20ReloadedEvent {
  seq: number;
  type: "reloaded";
  who: string;
  weapon: string;
  text?: string;
}
/**
 * An `ability`'s effect on `who` is good for this many more shots or attacks.
 */
export interface Sw20ChargesSetEvent {
  seq: number;
  type: "charges_set";
  who: string;
  ability?: string;
  charges?: number;
  text?: string;
}
/**
 * A `section` took hold of someone in its own turn, so the hold is not settled until the next round.
 */
export interface Sw20HoldTakenEvent {
  seq: number;
  type: "hold_taken";
  who: string;
  section?: string;
  text?: string;
}
/**
 * `who` slept for some `hours` that count towards today's recovery.
 */
export interface Sw20SleptEvent {
  seq: number;
  type: "slept";
  who: string;
  hours?: number;
  text?: string;
}
/**
 * An ability has earned a further attack or spell this turn.
 */
export interface Sw20ExtraEarnedEvent {
  seq: number;
  type: "extra_earned";
  who: string;
  earned?: Sw20Earned;
  text?: string;
}
/**
 * A further attack or spell that an ability has earned for a section, at one `target` only if that is given.
 *
 * It must meet the circumstances in `next`, and be made with the `weapon` and at the `penalty` if those are given.
 * One earned `after_hit` knows that hit's `victim`, and one that `is_last` earns no more.
 */
export interface Sw20Earned {
  ability: string;
  do: "attack" | "cast";
  section: string;
  target?: string | null;
  next?: string[];
  after_hit?: boolean;
  victim?: string | null;
  weapon?: string | null;
  penalty?: number;
  is_last?: boolean | null;
}
/**
 * The further attack or spell at this `place` among those earned is being made.
 */
export interface Sw20ExtraUsedEvent {
  seq: number;
  type: "extra_used";
  who: string;
  ability: string;
  place?: number;
  text?: string;
}
/**
 * These `members` are now in the skirmish about a `centre`, or in none.
 */
export interface Sw20SkirmishChangedEvent {
  seq: number;
  type: "skirmish_changed";
  members: string[];
  centre?: number[] | null;
  text?: string;
}
/**
 * The GM put `who` in an area.
 */
export interface Sw20AreaSetEvent {
  seq: number;
  type: "area_set";
  who: string;
  area: string;
  text?: string;
}
/**
 * `who` was moved by force or by magic, in the way that `how` says. In areas, they end up in an `area`.
 */
export interface Sw20ForcedToMoveEvent {
  seq: number;
  type: "forced_to_move";
  who: string;
  how: string;
  area?: string | null;
  text?: string;
}
/**
 * `who` now fights for this `side` and `owner`, from what that side calls their `area`.
 *
 * It is `seized` for a time, `returned` after that, or `taken` for good.
 */
export interface Sw20ControlChangedEvent {
  seq: number;
  type: "control_changed";
  who: string;
  how: Sw20HowName;
  side: string;
  owner: string | null;
  area?: string | null;
  text?: string;
}
/**
 * `who` goes on with the turn of the `other`, whose second form it is.
 */
export interface Sw20FormTakenEvent {
  seq: number;
  type: "form_taken";
  who: string;
  other: string;
  text?: string;
}
/**
 * `who` has a turn still to come in this round, or with `is_lost` has none.
 */
export interface Sw20TurnMovedEvent {
  seq: number;
  type: "turn_moved";
  who: string;
  is_lost: boolean;
  text?: string;
}
/**
 * A mana stone that held `stone` MP paid an `amount`.
 */
export interface Sw20StoneSpentEvent {
  seq: number;
  type: "stone_spent";
  who: string;
  stone?: number;
  amount?: number;
  text?: string;
}
/**
 * `who` used up one of an item, or so much of it that a lesser one is `left`.
 */
export interface Sw20ItemConsumedEvent {
  seq: number;
  type: "item_consumed";
  who: string;
  item: string;
  left?: string | null;
  text?: string;
}
/**
 * `who` took an `item` from the `target`, or found nothing.
 */
export interface Sw20LootFoundEvent {
  seq: number;
  type: "loot_found";
  who: string;
  target: string;
  item?: string | null;
  text?: string;
}
/**
 * How `who`'s Monster Knowledge check on the `target`'s kind came out.
 */
export interface Sw20MonsterStudiedEvent {
  seq: number;
  type: "monster_studied";
  who: string;
  target: string;
  result: Sw20MonsterStudiedResultName;
  text?: string;
}
/**
 * `level` is the level that the skill now has.
 */
export interface Sw20WorkSkillLearnedEvent {
  seq: number;
  type: "work_skill_learned";
  who: string;
  skill: string;
  level?: number;
  text?: string;
}
/**
 * A number that an ability keeps has a new value. Only logs before version 3 have it.
 */
export interface Sw20TalliedEvent {
  seq: number;
  type: "tallied";
  who: string;
  name?: string;
  value?: number;
  text?: string;
}
export interface StepDice {
  [k: string]:
    | number[]
    | {
        [k: string]: number[];
      };
}
export interface StepChoices {
  [k: string]:
    | boolean
    | number
    | string
    | (boolean | number | string)[]
    | {
        [k: string]: boolean | number | string | (boolean | number | string)[];
      };
}
export interface StepExpectations {
  [k: string]: {
    [k: string]: unknown;
  };
}
export interface SheetFromFile {
  sheet: string;
  [k: string]: unknown;
}
/**
 * What one row of a Defensive Fumble table does. The defaults do nothing.
 */
export interface Sw20FumbleRow {
  more_rolls?: number;
  xp?: number;
  per_shard?: number;
  per_level?: number;
  damage_rolls?: number;
  multiplier?: number;
  ignores_defense?: boolean;
}
/**
 * The table options. `fumble_rows` replaces the fumble table, and `power_rows` rows of the Power Table.
 *
 * `library` holds the group's own abilities.
 */
export interface Sw20Options {
  distances?: boolean | null;
  walls?: number[][][];
  edition?: "2.0" | "2.5";
  areas?: boolean;
  tangling?: boolean;
  defensive_fumbles?: boolean;
  improved_racial_traits?: boolean;
  fumble_table?: "translation" | "bcdice";
  monster_rolls?: "fixed" | "rolled";
  monster_tug_help?: "flat" | "fortitude";
  dispel_against?: "success_value" | "standard_value";
  sunlight?: boolean | null;
  ground?: ("poor" | "snow") | null;
  library?: {
    [k: string]: Sw20Ability;
  } | null;
  fumble_rows?: Sw20FumbleRow[];
  power_rows?: {
    [k: string]: number[];
  };
}
export interface StepScript {
  dice?: StepDice;
  choose?: StepChoices;
  expect?: StepExpectations;
  refused?: boolean | string;
  prompt?: string;
}
/**
 * The optional fields are hidden from other sides.
 */
export interface Sw20Status {
  name: string;
  side: string;
  turn: string;
  posture: string;
  holding: string[];
  effects: string[];
  position: number[] | null;
  skirmish: string[];
  vitality: string;
  entanglement: string;
  breathing: string;
  bindings: {
    id: string;
    location: string;
    section: string;
    holder: string | null;
    weapon: string | null;
    detail: string | null;
  }[];
  bound: string[];
  can_move: boolean;
  form: string;
  flight: string;
  submerged: boolean;
  awareness: string;
  paralysis: string;
  petrification: string;
  speech: string;
  visibility: string;
  sight: string;
  footing: string;
  owner: string | null;
  mount: string | null;
  fallen_sections: string[];
  area: string | null;
  identified: boolean | null;
  weak_point_known: boolean | null;
  hp?: number;
  max_hp?: number;
  sections?: {
    [k: string]: number;
  };
  mp?: number;
  has_mp?: boolean;
  xp?: number;
  evasion?: number;
  defense?: number;
  uses_spent?: {
    [k: string]: number;
  };
  work_skills?: {
    [k: string]: number;
  };
  counters?: {
    [k: string]: number;
  };
  items?: {
    [k: string]: number;
  };
  mana_stones?: number[];
  cards?: {
    [k: string]: number;
  };
  sheet?: {
    [k: string]: unknown;
  };
  hidden?: boolean;
  host?: {
    [k: string]: unknown;
  } | null;
}
export interface Sw20Scenario {
  ruleset: "sw2.0";
  combatant: (Sw20Sheet | SheetFromFile)[];
  title?: string;
  logged_version?: number;
  first?: string;
  seed?: number | string;
  options?: Sw20Options;
  library?:
    | ({
        [k: string]: Sw20Ability;
      } | null)
    | string
    | (
        | ({
            [k: string]: Sw20Ability;
          } | null)
        | string
      )[];
  step?: (
    | Sw20AttackStep
    | Sw20CastStep
    | Sw20UseStep
    | Sw20UseItemStep
    | Sw20PrepareStep
    | Sw20ReloadStep
    | Sw20EscapeStep
    | Sw20WakeStep
    | Sw20FirstAidStep
    | Sw20IdentifyStep
    | Sw20TugOfWarStep
    | Sw20RemoveBindingStep
    | Sw20UntangleStep
    | Sw20MoveStep
    | Sw20WithdrawStep
    | StandUpStep
    | Sw20MountStep
    | Sw20DismountStep
    | DropStep
    | PickUpStep
    | Sw20DrawStep
    | Sw20DeclareFeatStep
    | Sw20AlternateFormStep
    | Sw20DispelStep
    | Sw20FlyStep
    | Sw20LandStep
    | Sw20JoinHandsStep
    | Sw20LetGoStep
    | Sw20ConvertHpStep
    | Sw20SoakStep
    | Sw20ApplyDamageStep
    | Sw20ApplyHealingStep
    | Sw20SpendMpStep
    | Sw20HazardStep
    | Sw20SetVitalityStep
    | Sw20AddBindingStep
    | Sw20MoveBindingStep
    | Sw20CutBindingStep
    | Sw20SetLocationStep
    | Sw20SetAreaStep
    | Sw20ChangeFormStep
    | Sw20DisplaceStep
    | Sw20PassTimeStep
    | Sw20NewDayStep
    | Sw20SubmergeStep
    | Sw20RestStep
    | Sw20AwardXpStep
    | Sw20DangerSenseStep
    | Sw20LearnWorkSkillStep
    | Sw20WorkCheckStep
    | Sw20RollLootStep
    | Sw20LootStep
    | PlaceStep
    | SetWallsStep
    | BeginTurnStep
    | EndTurnStep
    | Sw20JoinStep
    | LeaveStep
    | RevealStep
    | HideStep
    | EndFightStep
    | AddModifierStep
    | RemoveModifierStep
    | SetPostureStep
    | {
        do: "start";
        dice?: StepDice;
        choose?: StepChoices;
        expect?: StepExpectations;
        refused?: boolean | string;
        prompt?: string;
      }
  )[];
}
/**
 * Anyone in a D6 fight. Each of the `skills` is a whole die code, with its attribute already in it.
 */
export interface D6Sheet {
  id: string;
  side: string;
  brawn: string;
  finesse: string;
  name?: string;
  copies?: number | null;
  position?: number[] | null;
  speed?: number | null;
  hidden?: boolean | null;
  host?: {
    [k: string]: unknown;
  } | null;
  abilities?: string[];
  counters?: {
    [k: string]: number;
  } | null;
  owner?: string | null;
  size?: D6SizeName;
  skills?: {
    [k: string]: string;
  };
  armor?: number;
  shield?: number;
  weapons?: D6Weapon[];
  spells?: D6Spell[];
  items?: string[];
  rides?: string | null;
  surprised?: boolean;
  wound?: D6WoundName | null;
  unconscious?: boolean | null;
  definitions?: {
    [k: string]: D6Ability;
  } | null;
  kind?: "character";
}
/**
 * A weapon. Without a `skill` it uses Finesse if it shoots and Brawn if not. A `natural` one is never dropped.
 */
export interface D6Weapon {
  id: string;
  skill?: string | null;
  damage?: string;
  proficient?: boolean;
  ranged?: boolean;
  crossbow?: boolean;
  thrown?: boolean;
  reloads?: boolean;
  natural?: boolean;
  fire?: boolean;
}
/**
 * A spell. One with `damage` or that `inflicts` something is an attack; any other must meet its `tn`.
 */
export interface D6Spell {
  id: string;
  skill?: string;
  verbal?: boolean;
  somatic?: boolean;
  touch?: boolean;
  damage?: string | null;
  fire?: boolean;
  inflicts?: D6InflictsName[];
  cures?: D6InflictsName[];
  tn?: number;
}
/**
 * An ability. The `skills` that it lists may be named in expressions, even in a fight where nobody has them.
 */
export interface D6Ability {
  kind?: string | null;
  ja?: string | null;
  also?: string[];
  counters?: {
    [k: string]: Counter;
  } | null;
  effects?: (Add | Forbid | Impose | Trigger)[];
  use?: Usage | null;
  lasting?: (Add | Forbid | Impose | Trigger)[];
  stacks?: number | null;
  manual?: boolean | null;
  skills?: string[];
}
/**
 * Adds an amount `to` some figures.
 */
export interface Add {
  add: (number | string)[] | (number | string);
  to: string[] | string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Keeps someone from doing something. The refusal names the ability, unless it has a `refusal` code of its own.
 */
export interface Forbid {
  forbid: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  refusal?: string | null;
}
/**
 * Keeps someone in a state, such as asleep.
 */
export interface Impose {
  impose: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Plays the verbs in `do` `at` a moment.
 */
export interface Trigger {
  at: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  do?: (Harm | Heal | Gain | Summon | Leave | KnockProne | Remind)[];
}
/**
 * Deals an amount of damage, with any `dice`.
 */
export interface Harm {
  harm: (number | string)[] | (number | string);
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  dice?: (string | number) | null;
  element?: string | null;
  physical?: boolean | null;
}
/**
 * Heals an amount, with any `dice`.
 */
export interface Heal {
  heal: (number | string)[] | (number | string);
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  dice?: (string | number) | null;
}
/**
 * Changes a counter, or a store such as MP, within its bounds.
 */
export interface Gain {
  gain: (number | string)[] | (number | string);
  of: string;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
}
/**
 * Puts the ability's `lasting` effects on someone, for some `rounds` or for good.
 */
export interface Leave {
  leaves: boolean;
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  rounds?: (number | string) | null;
}
/**
 * What using an ability does: its `cost` is paid, and the verbs in `do` are played on its targets.
 *
 * Its conditions say whom it can be used on, and `area` how many at most. Nobody resists one that is `certain`.
 * It reaches as far as its `range`, and takes in a circle of its `radius`, both in metres.
 */
export interface Usage {
  who?: Sw20WhoName | null;
  within?: (number | string) | null;
  when?: string[] | string;
  when_any?: string[] | string;
  unless?: string[] | string;
  area?: number | null;
  range?: number | null;
  radius?: number | null;
  certain?: boolean | null;
  cost?: {
    [k: string]: (number | string)[] | number | string;
  } | null;
  do?: (Harm | Heal | Gain | Summon | Leave | KnockProne | Remind)[];
}
/**
 * Attack a `target`, or several smaller `targets`. With no `weapon` it is unarmed; `item` is what Arms disarms.
 */
export interface D6AttackCommand {
  do: "attack";
  actor: string;
  target?: string | null;
  weapon?: string | null;
  aim?: D6AimName | null;
  targets?: string[];
  cover?: D6CoverName | null;
  item?: string | null;
}
/**
 * Cast a spell on a `target`, by default the caster, or an attack spell at several smaller `targets`.
 *
 * Someone whose sheet lists no spells may name any or none. It has words and gestures, and does what the GM says.
 */
export interface D6CastCommand {
  do: "cast";
  actor: string;
  spell?: string | null;
  target?: string | null;
  targets?: string[];
  cover?: D6CoverName | null;
}
/**
 * Start a grapple. Here and in every contest, `skill` replaces the best of Brawn, Finesse and wrestling.
 */
export interface D6GrappleCommand {
  do: "grapple";
  actor: string;
  target: string;
  skill?: string | null;
}
/**
 * Climb a larger creature.
 */
export interface D6ClimbCommand {
  do: "climb";
  actor: string;
  target: string;
  skill?: string | null;
}
/**
 * Straight after attacking the Lower-Hand, knock them prone.
 */
export interface D6SweepCommand {
  do: "sweep";
  actor: string;
}
/**
 * Straight after attacking the Lower-Hand, throw them clear.
 */
export interface D6ThrowCommand {
  do: "throw";
  actor: string;
}
/**
 * Put the grappled opponent between the actor and everyone else.
 */
export interface D6UseAsCoverCommand {
  do: "use_as_cover";
  actor: string;
}
/**
 * Keep the Lower-Hand from speaking.
 */
export interface D6SilenceCommand {
  do: "silence";
  actor: string;
}
/**
 * Wrest an `item` from the Lower-Hand, by default the first that they hold.
 */
export interface D6DisarmCommand {
  do: "disarm";
  actor: string;
  item?: string | null;
  skill?: string | null;
}
/**
 * Pin the Lower-Hand.
 */
export interface D6RestrainCommand {
  do: "restrain";
  actor: string;
  skill?: string | null;
}
/**
 * Stop pinning the Lower-Hand, but keep the hold.
 */
export interface D6EaseOffCommand {
  do: "ease_off";
  actor: string;
}
/**
 * Let go of the Lower-Hand, or climb down.
 */
export interface D6ReleaseCommand {
  do: "release";
  actor: string;
}
/**
 * Try to take the Upper-Hand.
 */
export interface D6ReverseCommand {
  do: "reverse";
  actor: string;
  skill?: string | null;
}
/**
 * Try to get out of a hold, or of whatever else restrains the actor.
 */
export interface D6EscapeCommand {
  do: "escape";
  actor: string;
  skill?: string | null;
}
/**
 * Try to fling a climber off, by default the first.
 */
export interface D6ShakeOffCommand {
  do: "shake_off";
  actor: string;
  target?: string | null;
  skill?: string | null;
}
/**
 * Crush a climber against something, by default the first. Whoever loses is hurt.
 */
export interface D6SlamCommand {
  do: "slam";
  actor: string;
  target?: string | null;
  skill?: string | null;
}
/**
 * Push someone out of Melee. `tn` is a number or a difficulty band.
 */
export interface D6ShoveCommand {
  do: "shove";
  actor: string;
  target: string;
  tn?: unknown;
  skill?: string | null;
}
/**
 * Pull someone one band `toward` a combatant, by default the actor. In metres, 3 m that way or `to` a point.
 */
export interface D6PullCommand {
  do: "pull";
  actor: string;
  target: string;
  tn?: unknown;
  skill?: string | null;
  toward?: string | null;
  to?: number[] | null;
}
/**
 * Say how many `actions` the turn has. Those left unused at its end are kept for defences.
 */
export interface D6DeclareCommand {
  do: "declare";
  actor: string;
  actions: number;
}
/**
 * Give the whole turn to dodging.
 */
export interface D6FullDodgeCommand {
  do: "full_dodge";
  actor: string;
}
/**
 * Make one move, to be at `band` from `target`.
 *
 * In metres it may instead go `to` a point, or `towards` or `away_from` someone by so many `metres`, by way of `via`.
 */
export interface D6MoveCommand {
  do: "move";
  actor: string;
  to?: number[] | null;
  via?: number[][];
  towards?: string | null;
  away_from?: string | null;
  metres?: number | null;
  target?: string | null;
  band?: D6BandName | null;
}
/**
 * Get onto a larger ally.
 */
export interface D6MountCommand {
  do: "mount";
  actor: string;
  target: string;
}
/**
 * Get off a mount.
 */
export interface D6DismountCommand {
  do: "dismount";
  actor: string;
}
/**
 * Load a weapon that has been fired.
 */
export interface D6ReloadCommand {
  do: "reload";
  actor: string;
  weapon: string;
}
/**
 * Spend an action on an item, such as drinking from a bottle. What it does is the GM's to say.
 */
export interface D6UseItemCommand {
  do: "use_item";
  actor: string;
  item: string;
}
/**
 * Empty an `item` of water over a Burning `target` in Melee, by default the actor.
 */
export interface D6DouseCommand {
  do: "douse";
  actor: string;
  item: string;
  target?: string | null;
}
/**
 * Give a condition from a `source`, or one stage of Frozen. `penalty` is the dice that Fear costs.
 */
export interface D6ApplyConditionCommand {
  do: "apply_condition";
  target: string;
  condition: D6InflictsName;
  reason?: string;
  source?: string | null;
  penalty?: number;
}
/**
 * End a condition, or only what one `source` gave of it, or one stage of Frozen.
 */
export interface D6RemoveConditionCommand {
  do: "remove_condition";
  target: string;
  condition: D6InflictsName;
  reason?: string;
  source?: string | null;
}
/**
 * Say whether someone is proficient with one of their weapons.
 */
export interface D6SetTrainingCommand {
  do: "set_training";
  target: string;
  weapon: string;
  reason?: string;
  proficient?: boolean;
}
/**
 * Put `target` at a `band` from `other`.
 */
export interface D6SetRangeCommand {
  do: "set_range";
  reason: string;
  target: string;
  other: string;
  band: D6BandName;
}
/**
 * Heal or hurt someone to a wound level. Anyone short of mortally wounded is then awake.
 */
export interface D6SetWoundCommand {
  do: "set_wound";
  reason: string;
  target: string;
  wound: D6SetWoundWoundName;
}
/**
 * Use an `ability` on a `target`, or on several `targets` if it has an `area`, or about a `centre`.
 */
export interface UseCommand {
  do: "use";
  actor: string;
  ability: string;
  target?: string | null;
  targets?: string[];
  centre?: number[] | null;
}
/**
 * Bring a new combatant into the fight.
 */
export interface D6JoinCommand {
  do: "join";
  combatant: D6Sheet;
  reason?: string;
}
/**
 * `who` came into the fight after its start.
 */
export interface D6CombatantJoinedEvent {
  seq: number;
  type: "combatant_joined";
  who: string;
  side: string;
  name: string;
  sheet?: D6Sheet;
  text?: string;
}
/**
 * How a contest, a shove or a roll against a number came out for `who`, who made the attempt.
 */
export interface D6AttemptedEvent {
  seq: number;
  type: "attempted";
  who: string;
  attempt: string;
  won: boolean;
  target?: string | null;
  text?: string;
}
/**
 * Damage met Absorb. The `margin` would give each side the other's total.
 */
export interface D6DamageAbsorbedEvent {
  seq: number;
  type: "damage_absorbed";
  who: string;
  result: string;
  margin?: number;
  text?: string;
}
/**
 * `who` used an item on the flames of the `target`.
 */
export interface D6DousedEvent {
  seq: number;
  type: "doused";
  who: string;
  target: string;
  item: string;
  text?: string;
}
/**
 * Why a roll has more or fewer dice than the sheet says. These terms count dice.
 */
export interface D6PoolChangedEvent {
  seq: number;
  type: "pool_changed";
  who: string;
  purpose: string;
  terms: (Term | HiddenTerms)[];
  dice?: number;
  text?: string;
}
/**
 * `who` began a spell that is not an attack. One that is on no sheet may have no name.
 *
 * There is no `target` when it is not cast on someone else.
 */
export interface D6SpellWorkedEvent {
  seq: number;
  type: "spell_worked";
  who: string;
  spell: string | null;
  target: string | null;
  text?: string;
}
/**
 * The number that a roll against `who`, or their own roll, must meet.
 */
export interface D6TargetNumberSetEvent {
  seq: number;
  type: "target_number_set";
  who: string;
  purpose: string;
  terms: (Term | HiddenTerms)[];
  total?: number;
  difficulty?: string;
  text?: string;
}
/**
 * `who` passed out or came to.
 */
export interface D6SensesChangedEvent {
  seq: number;
  type: "senses_changed";
  who: string;
  trigger: string;
  text?: string;
}
/**
 * `who` is still on fire, and suffers for it.
 */
export interface D6BurnedEvent {
  seq: number;
  type: "burned";
  who: string;
  text?: string;
}
/**
 * `who` declared how many actions their turn has.
 */
export interface D6ActionsDeclaredEvent {
  seq: number;
  type: "actions_declared";
  who: string;
  actions: number;
  text?: string;
}
/**
 * One of the turn's actions was used `on` a command, or later on a defence that it was kept for.
 */
export interface D6ActionSpentEvent {
  seq: number;
  type: "action_spent";
  who: string;
  on: string;
  text?: string;
}
/**
 * A defence that no declared action was kept for.
 */
export interface D6ReactedEvent {
  seq: number;
  type: "reacted";
  who: string;
  text?: string;
}
/**
 * With no `total` the Dodge is rolled against each attack as it comes.
 */
export interface D6FullDodgeTakenEvent {
  seq: number;
  type: "full_dodge_taken";
  who: string;
  total?: number | null;
  text?: string;
}
/**
 * `who` used a move. The bands that it changed follow.
 */
export interface D6SteppedEvent {
  seq: number;
  type: "stepped";
  who: string;
  target: string;
  band: D6BandName;
  closer: boolean;
  text?: string;
}
/**
 * `who` used a move, in which they may go so many `metres`.
 */
export interface D6MoveBeganEvent {
  seq: number;
  type: "move_began";
  who: string;
  metres?: number;
  text?: string;
}
/**
 * What `who` threw lies `at` a point.
 */
export interface D6ItemLandedEvent {
  seq: number;
  type: "item_landed";
  who: string;
  item: string;
  at: number[];
  text?: string;
}
/**
 * `who` was moved against their will, away from whatever they had dropped.
 */
export interface D6DisplacedEvent {
  seq: number;
  type: "displaced";
  who: string;
  by: string;
  cause: string;
  metres?: number | null;
  text?: string;
}
/**
 * `who` is now at this range band from the `others`.
 */
export interface D6BandChangedEvent {
  seq: number;
  type: "band_changed";
  who: string;
  others: string[];
  band: D6BandName;
  text?: string;
}
/**
 * `who` got on or off a mount.
 */
export interface D6SeatChangedEvent {
  seq: number;
  type: "seat_changed";
  who: string;
  mount: string;
  riding: boolean;
  text?: string;
}
/**
 * `in_melee` lists the targets who are within Melee range.
 */
export interface D6AttackLaunchedEvent {
  seq: number;
  type: "attack_launched";
  who: string;
  targets: string[];
  in_melee?: string[];
  weapon?: string | null;
  aim?: string | null;
  text?: string;
}
/**
 * `who` gained or lost the chance to Sweep or Throw.
 */
export interface D6OpeningChangedEvent {
  seq: number;
  type: "opening_changed";
  who: string;
  open: boolean;
  text?: string;
}
/**
 * `who`'s wound machine took this trigger.
 */
export interface D6WoundChangedEvent {
  seq: number;
  type: "wound_changed";
  who: string;
  trigger: string;
  text?: string;
}
/**
 * `who` will be unconscious for this many minutes.
 */
export interface D6TimeOutRolledEvent {
  seq: number;
  type: "time_out_rolled";
  who: string;
  minutes?: number;
  text?: string;
}
/**
 * `who` has the Upper-Hand over `target`, or is climbing them.
 */
export interface D6GrappleBeganEvent {
  seq: number;
  type: "grapple_began";
  who: string;
  target: string;
  climbing: boolean;
  text?: string;
}
/**
 * `who` was the Lower-Hand, and now has the Upper-Hand over `target` or is climbing them.
 */
export interface D6GrappleReversedEvent {
  seq: number;
  type: "grapple_reversed";
  who: string;
  target: string;
  climbing: boolean;
  text?: string;
}
/**
 * `who` had the Upper-Hand over `target`, or was climbing them.
 */
export interface D6GrappleEndedEvent {
  seq: number;
  type: "grapple_ended";
  who: string;
  target: string;
  cause: string;
  text?: string;
}
/**
 * `who` uses their Lower-Hand as cover.
 */
export interface D6CoverTakenEvent {
  seq: number;
  type: "cover_taken";
  who: string;
  target: string;
  text?: string;
}
/**
 * For Frozen this is one stage. `penalty` is the dice that the GM has Fear cost.
 */
export interface D6ConditionAddedEvent {
  seq: number;
  type: "condition_added";
  who: string;
  condition: string;
  cause: string;
  source?: string | null;
  penalty?: number;
  text?: string;
}
/**
 * One reason for a condition is gone. It `remains` if there is another.
 */
export interface D6ConditionLiftedEvent {
  seq: number;
  type: "condition_lifted";
  who: string;
  condition: string;
  cause: string;
  source: string | null;
  remains: boolean;
  text?: string;
}
/**
 * Something was done with one of `who`'s items; `how` says what.
 */
export interface D6ItemHandledEvent {
  seq: number;
  type: "item_handled";
  who: string;
  item: string;
  how: D6HowName;
  text?: string;
}
/**
 * The table options. `range` is where opponents start; `players` is their side, by default the first listed.
 */
export interface D6Options {
  distances?: boolean | null;
  walls?: number[][][];
  wild_die?: boolean;
  range?: D6BandName;
  players?: string | null;
  library?: {
    [k: string]: D6Ability;
  } | null;
}
/**
 * The optional fields are hidden from other sides.
 */
export interface D6Status {
  name: string;
  side: string;
  turn: string;
  posture: string;
  holding: string[];
  effects: string[];
  position: number[] | null;
  skirmish: string[];
  wound: string;
  senses: string;
  grapple: string;
  partner: string | null;
  climbers: string[];
  covered: boolean;
  conditions: string[];
  sources: {
    [k: string]: string[];
  };
  frozen: number;
  can_move: boolean;
  ranges: {
    [k: string]: string;
  };
  size: string;
  mount: string | null;
  full_dodge: boolean;
  actions_left: number;
  owner: string | null;
  counters?: {
    [k: string]: number;
  };
  proficient?: string[];
  unloaded?: string[];
  hidden?: boolean;
  host?: {
    [k: string]: unknown;
  } | null;
}
export interface D6Scenario {
  ruleset: "d6";
  combatant: (D6Sheet | SheetFromFile)[];
  title?: string;
  logged_version?: number;
  first?: string;
  seed?: number | string;
  options?: D6Options;
  range?: D6BandName;
  library?:
    | ({
        [k: string]: D6Ability;
      } | null)
    | string
    | (
        | ({
            [k: string]: D6Ability;
          } | null)
        | string
      )[];
  step?: (
    | D6AttackStep
    | D6CastStep
    | D6GrappleStep
    | D6ClimbStep
    | D6SweepStep
    | D6ThrowStep
    | D6UseAsCoverStep
    | D6SilenceStep
    | D6DisarmStep
    | D6RestrainStep
    | D6EaseOffStep
    | D6ReleaseStep
    | D6ReverseStep
    | D6EscapeStep
    | D6ShakeOffStep
    | D6SlamStep
    | D6ShoveStep
    | D6PullStep
    | D6DeclareStep
    | D6FullDodgeStep
    | D6MoveStep
    | StandUpStep
    | D6MountStep
    | D6DismountStep
    | DropStep
    | PickUpStep
    | D6ReloadStep
    | D6UseItemStep
    | D6DouseStep
    | D6ApplyConditionStep
    | D6RemoveConditionStep
    | D6SetTrainingStep
    | D6SetRangeStep
    | D6SetWoundStep
    | UseStep
    | PlaceStep
    | SetWallsStep
    | BeginTurnStep
    | EndTurnStep
    | D6JoinStep
    | LeaveStep
    | RevealStep
    | HideStep
    | EndFightStep
    | AddModifierStep
    | RemoveModifierStep
    | SetPostureStep
    | {
        do: "start";
        dice?: StepDice;
        choose?: StepChoices;
        expect?: StepExpectations;
        refused?: boolean | string;
        prompt?: string;
      }
  )[];
}
/**
 * Begins a fight from a scenario with no steps. With `manual` dice every roll is a prompt.
 */
export interface CreateParams {
  encounter: string;
  scenario: Scenario;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  command_id?: (string | null) | number;
  dice?: "auto" | "manual";
}
/**
 * Plays a command, unless the last event is not `expected_seq`.
 */
export interface DoParams {
  encounter: string;
  command: Command;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  command_id?: (string | null) | number;
  expected_seq?: number | null;
}
/**
 * Answers a prompt with an option, die faces, several rolls, a BCDice result line, or null for the seed to roll.
 */
export interface AnswerParams {
  encounter: string;
  prompt: number;
  value: unknown;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  command_id?: (string | null) | number;
}
/**
 * Hears one chat line. A speaker who plays one `actor` acts for that combatant and no other.
 */
export interface SayParams {
  encounter: string;
  line: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  command_id?: (string | null) | number;
  actor?: string | null;
}
/**
 * Undoes, redoes or voids, unless the last event is not `expected_seq`.
 */
export interface TravelParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  command_id?: (string | null) | number;
  expected_seq?: number | null;
}
/**
 * Takes a combatant's own last action back, if nothing has yet come of it.
 */
export interface TakeBackParams {
  encounter: string;
  actor: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  command_id?: (string | null) | number;
  expected_seq?: number | null;
}
/**
 * Plays the turns of some `actors` by the skilled policy.
 */
export interface PlayTurnParams {
  encounter: string;
  actors: string[];
  viewer?: string | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  command_id?: (string | null) | number;
  expected_seq?: number | null;
}
/**
 * Asks about one combatant.
 */
export interface ActorParams {
  encounter: string;
  actor: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Asks for the state now, or just after event `at`.
 */
export interface ViewParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  at?: number | null;
}
/**
 * Asks for the events numbered above `after`: all of them, or the first `limit`.
 */
export interface EventsParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  after?: number;
  limit?: number | null;
}
/**
 * Asks what a combatant may do now, or without an `actor` what the GM may.
 */
export interface ActionsParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  actor?: string | null;
}
/**
 * Asks for a combatant's menu, or only for what they can do to one `target`, or with one folded `ability`.
 *
 * With `whole`, nothing is folded.
 */
export interface MenuParams {
  encounter: string;
  actor: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  target?: string | null;
  ability?: string | null;
  whole?: boolean;
}
/**
 * Asks what a command may do, without playing it.
 */
export interface OddsParams {
  encounter: string;
  command: Command;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Asks whom a command would catch, without playing it.
 */
export interface PreviewParams {
  encounter: string;
  command: Command;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Asks how a combatant would walk `to` a point, without moving them.
 */
export interface WayParams {
  encounter: string;
  actor: string;
  to: number[];
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Asks for a side as it now stands: by default the caller's own, or for the GM the characters'.
 */
export interface CarryParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  side?: string | null;
}
/**
 * What every method takes: the side to act and see as, the language, and whether to add display `text`.
 *
 * `actors` limits a side's caller to some of its combatants, and their servants.
 */
export interface Params {
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Names one encounter.
 */
export interface EncounterParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Asks for the story behind one status field.
 */
export interface WhyParams {
  encounter: string;
  who: string;
  field: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  at?: number | null;
}
/**
 * Evaluates a BCDice command, with given `dice` or fresh ones.
 */
export interface RollParams {
  command: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  system?: "sw2.0" | "sw2.5";
  dice?: number[] | null;
}
/**
 * Asks for the portrait of `who`, or with nobody for the background.
 */
export interface PictureParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  who?: string | null;
}
/**
 * Gives someone a portrait, as `data` in Base64, or with none takes theirs away.
 */
export interface SetPortraitParams {
  encounter: string;
  who: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  data?: unknown;
}
/**
 * Lays a picture under a board: new `data` in Base64, or the one that it has. Its top left is at the `corner`.
 */
export interface SetBackgroundParams {
  encounter: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  data?: unknown;
  corner?: number[];
  width?: number;
  remove?: boolean;
}
/**
 * Keeps sheets: those on the side `party` as characters, unless `party` says. A namesake gets an `update`.
 */
export interface KeepSheetsParams {
  entries: Entry[];
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  party?: boolean | null;
  update?: boolean;
  library?: {
    [k: string]: unknown;
  } | null;
}
/**
 * A sheet as `import` gives one.
 */
export interface Entry {
  ruleset: string;
  combatant: {
    [k: string]: unknown;
  };
  abilities?: {
    [k: string]: unknown;
  }[];
  warnings?: unknown[];
}
/**
 * Names a kept sheet.
 */
export interface KeyParams {
  key: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Changes what is kept under a key, unless it is no longer at this `revision`.
 */
export interface RevisionParams {
  key: string;
  revision: number;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Keeps an edit of a sheet. Of a character, only what differs from the sheet as it was `shown` changes.
 */
export interface SaveSheetParams {
  key: string;
  revision: number;
  combatant: {
    [k: string]: unknown;
  };
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  shown?: {
    [k: string]: unknown;
  } | null;
  library?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Deletes a monster, or retires a character, or brings one `back`.
 */
export interface ForgetSheetParams {
  key: string;
  revision: number;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  back?: boolean;
}
/**
 * Takes back the last change to a character. With `keep_both`, the newer sheet becomes another character.
 */
export interface RevertSheetParams {
  key: string;
  revision: number;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  keep_both?: boolean;
}
/**
 * Keeps a prepared fight, or with null forgets it. A new one takes any free key, and revision 0.
 */
export interface SaveFightParams {
  key: string;
  revision: number;
  fight: PreparedFight | null;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * A fight that is being prepared. It need not be sound yet.
 */
export interface PreparedFight {
  ruleset: string;
  entries: Part[];
  options: {
    [k: string]: unknown;
  };
  title?: string;
  first?: string | null;
  dice?: "auto" | "manual";
}
/**
 * A `combatant` in a prepared fight. With a `character`'s key, it holds only such things as their place.
 *
 * Any other may note the `key` and `revision` of the kept sheet that it is a copy of, and whether it was `corrected`.
 */
export interface Part {
  combatant: {
    [k: string]: unknown;
  };
  character?: string | null;
  key?: string | null;
  revision?: number | null;
  corrected?: boolean;
  abilities?: {
    [k: string]: unknown;
  }[];
  warnings?: unknown[];
}
/**
 * Asks for a prepared fight as it would begin now.
 */
export interface PreviewFightParams {
  fight: PreparedFight;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Begins a prepared fight. The one before must be over, or else be left `anyway`.
 */
export interface BeginFightParams {
  key: string;
  revision: number;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  anyway?: boolean;
}
/**
 * Marks an encounter as `put_away`, or as `called_off`, or takes one that `create` began into the campaign.
 */
export interface MarkFightParams {
  fight: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  put_away?: boolean | null;
  called_off?: boolean | null;
  adopt?: boolean;
}
/**
 * Asks for the campaign's links, after it has been told to `revoke` one.
 */
export interface SeatsParams {
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  revoke?: string | null;
}
/**
 * Sends sheets, ZIPs of sheets, scenarios and libraries to be read.
 */
export interface ImportParams {
  files: Upload[];
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * A file's `name`, and its `data` in Base64.
 */
export interface Upload {
  name: string;
  data: unknown;
}
/**
 * Asks what is wrong with a scenario, without beginning it.
 */
export interface CheckParams {
  scenario: {
    [k: string]: unknown;
  };
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Asks how a scenario would go, from so many `runs` or as many as there is time for.
 */
export interface SimulateParams {
  scenario: {
    [k: string]: unknown;
  };
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  runs?: number;
}
/**
 * Simulates a scenario in the background, or goes on with it, until there have been so many `runs`.
 */
export interface StartSimulationParams {
  scenario: {
    [k: string]: unknown;
  };
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  runs?: number;
}
/**
 * Says that what an import found has been used. Its errors stay listed, until it is told to `dismiss` them.
 */
export interface SettleImportParams {
  key: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  dismiss?: boolean;
}
/**
 * Asks for the form for a `kind` of sheet, in a fight with these `options` and this `library`.
 */
export interface FormParams {
  ruleset: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  kind?: string;
  options?: {
    [k: string]: unknown;
  } | null;
  library?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Asks for a sheet worked out from what is `given` to its recipe, or else from the recipe's own start.
 */
export interface MakeSheetParams {
  ruleset: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  kind?: string;
  options?: {
    [k: string]: unknown;
  } | null;
  library?: {
    [k: string]: unknown;
  } | null;
  given?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Asks what is wrong with one sheet, apart from any cast.
 */
export interface CheckSheetParams {
  ruleset: string;
  combatant: {
    [k: string]: unknown;
  };
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  kind?: string;
  options?: {
    [k: string]: unknown;
  } | null;
  library?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Keeps any value under a key, or with null forgets it.
 */
export interface ShelveParams {
  key: string;
  value: unknown;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Makes a link for a side, or for some `actors` on it. One that `watches` cannot act.
 */
export interface AddLinkParams {
  encounter: string;
  side: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
  watches?: boolean;
  label?: string;
}
/**
 * Revokes one link, by its id.
 */
export interface RevokeLinkParams {
  encounter: string;
  link: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Revokes the address of a side's room, and makes another.
 */
export interface RevokeRoomParams {
  encounter: string;
  side: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Moves an encounter's links and rooms on `to` another.
 */
export interface MoveLinksParams {
  encounter: string;
  to: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
/**
 * Asks for some text as a QR code.
 */
export interface QrParams {
  data: string;
  viewer?: string | null;
  actors?: string[] | null;
  lang?: ("en" | "ja") | null;
  text?: boolean;
}
export interface Prompt {
  seq: number;
  who: string;
  purpose: string;
  dice?: number;
  options?: (boolean | number | string)[];
  about?: string;
  hint?: string;
  question?: string;
  during?: string;
  labels?: string[];
  target?: string;
}
export interface RpcError {
  code: number;
  message: string;
  data: {
    code: string;
    details?: {
      [k: string]: unknown;
    };
    place?: string;
    text?: string;
  };
}
export interface Outcome {
  seq: number;
  events: Event[];
  prompt: Prompt | null;
  refusal?: RpcError;
  warnings?: unknown[];
  opening?: string;
}
export interface Glance {
  gauges: {
    field: string;
    label: string;
    value: number;
    most: number;
  }[];
  down: boolean;
  marks: string[];
  nature: string | null;
}
export interface Board {
  form: "metres" | "areas";
  actor: string | null;
  walls: number[][][];
  areas: {
    id: string;
    kind: "front" | "rear";
    side: string | null;
  }[];
  tokens: {
    [k: string]: {
      name: string;
      side: string;
      position: number[] | null;
      area: string | null;
      down: boolean;
      hidden: boolean;
    };
  };
  skirmishes: {
    members: string[];
    centre: number[] | null;
    radius: number | null;
  }[];
  lines: {
    holder: string;
    held: string;
    kind: "binding" | "hold" | "climb" | "ride";
  }[];
  auras: {
    who: string;
    name: string;
    centre: number[];
    radius: number;
  }[];
  zones: {
    who: string;
    name: string;
    centre: number[] | null;
    area: string | null;
    radius: number | null;
    ends: number[][];
  }[];
}
export interface ViewResult {
  seq: number;
  round: number;
  side: string | null;
  actor: string | null;
  winner: string | null;
  over: boolean;
  next_actors: string[];
  off_turn_actors: string[];
  title: string;
  ruleset: string;
  viewer: string;
  opening: string;
  plays: string[];
  may_take_back: string[];
  combatants: {
    [k: string]: Status;
  };
  prompt: Prompt | null;
  board: Board | null;
  dice?: string;
  players_side?: string;
  summary?: {
    fields: {
      [k: string]: string;
    };
    combatants: {
      [k: string]: {
        [k: string]: string;
      };
    };
  };
  glance?: {
    [k: string]: Glance;
  };
  undo?: string;
  redo?: string;
  watches?: boolean;
  turn?: string;
  entries?: {
    [k: string]: string[];
  };
  abilities?: {
    [k: string]: {
      label: string;
      names: string[];
      summary: string;
    }[];
  };
}
export interface WordsResult {
  lang: string;
  words: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
export interface SayResult {
  text: string;
  played: boolean;
  seq: number;
}
export interface TargetOdds {
  hit: number;
  damage: number;
  bound: number;
  falls?: number;
  healed?: number;
  intervals?: {
    [k: string]: number[];
  };
}
export interface OddsResult {
  exact: boolean;
  targets: {
    [k: string]: TargetOdds;
  };
  samples?: number;
  left_out?: string[];
  text?: string;
}
export interface Catching {
  target: string;
  section: string | null;
  chance: number;
}
export interface PreviewResult {
  seq: number;
  is_drawn: boolean;
  caught: Catching[];
  text?: string;
}
export interface WayResult {
  command: Command;
  points: number[][];
  metres: number;
  seq: number;
  paces: {
    pace: string;
    metres: number;
    label?: string;
  }[];
  refusal: RpcError | null;
}
export interface EventsResult {
  events: Event[];
}
/**
 * One key that may be added to a command, in place of those that it `replaces`.
 *
 * A `choice` is one of the `options`, and `targets` a list of from `low` to `high` of them. A `number` lies between
 * `low` and `high`, a `flag` is true or false, and a `table` has the shape that the schema gives. Any `text` will do,
 * and its options are only suggestions. A `point` is `[x, y]` in metres, no further away than any `within`.
 * A move's point has the metres that are left at each of its `paces`.
 *
 * Where the options turn on the key that it `depends_on`, they are in `options_by`, under that key's value.
 * `option_kind` says what they are, such as `combatant` or `location`, and `default` what leaving the key out means.
 */
export interface Argument {
  name: string;
  kind: KindName;
  options?: unknown[];
  low?: number | null;
  high?: number | null;
  replaces?: string[];
  required?: boolean;
  default?: unknown;
  option_kind?: string | null;
  depends_on?: string | null;
  options_by?: {
    [k: string]: unknown[];
  } | null;
  within?: number | null;
  paces?: {
    [k: string]: number;
  } | null;
  label?: string;
  labels?: string[];
  labels_by?: {
    [k: string]: string[];
  };
}
export interface Form {
  do: string;
  arguments: Argument[];
  label?: string;
  verb?: string;
}
export interface Action {
  command: Command;
  legal: boolean;
  refused: string | null;
  arguments?: Argument[];
  range?: number;
  radius?: number;
  label?: string;
  reason?: string | null;
  words?: {
    [k: string]: string;
  };
  has_odds?: boolean;
  summary?: string;
}
export interface ActionsResult {
  seq: number;
  actions: Action[];
  gm_commands?: Form[];
}
export interface MenuItem {
  label: string;
  summary?: string;
  cost?: {
    [k: string]: number;
  };
  cost_text?: string;
  note?: string;
  command_id?: string;
  target?: string;
  targets?: string[];
  catches?: string[];
  has_odds?: boolean;
  idle?: boolean;
  reopens?: boolean;
  ability?: string;
  names?: string[];
  folded?: boolean;
  command?: Command;
  arguments?: Argument[];
  range?: number;
  radius?: number;
  items?: MenuItem[];
  with?: MenuItem[];
}
export interface MenuResult {
  seq: number;
  spent: boolean;
  items: MenuItem[];
  again: MenuItem | null;
}
export interface SuggestResult {
  seq: number;
  label: string;
  command: Command;
}
export interface CarryResult {
  side: string;
  combatants: {
    [k: string]: unknown;
  }[];
  dead: string[];
}
