"""What each character says, by level and occasion."""

from escale_core.display._language import later

VOICES: dict[str, dict[str, tuple[str, ...]]] = {
    "easy": {
        "six": (
            later("A six! Can I look?"),
            later("Ooh, so many dots!"),
            later("Six! Clap clap!"),
        ),
        "caught": (
            later("Oops. They all look alike!"),
            later("Oh! Sorry, sorry!"),
            later("I was thinking of fish."),
        ),
        "cleared": (
            later("It was mine? Yay!"),
            later("Phew! You scared me."),
            later("I remembered one!"),
        ),
        "catches": (
            later("I was right? Me?"),
            later("Sorry, but I saw it."),
            later("I dared to say it!"),
        ),
        "accuses": (
            later("Eek. I'll go and hide."),
            later("Forget I said that."),
            later("Still friends?"),
        ),
        "home": (
            later("Splash! One home!"),
            later("It really was mine!"),
            later("Look, I did it!"),
        ),
        "gift": (
            later("For me? Thank you!"),
            later("So that's where it was!"),
            later("A present!"),
        ),
        "blunder": (
            later("Oh. That's not my colour."),
            later("Um... happy birthday?"),
            later("Where is mine, then?"),
        ),
        "wins": (
            later("I won? I won!"),
            later("Wait till I tell Mum!"),
            later("Sardines for everyone!"),
        ),
        "loses": (
            later("Well done! Again?"),
            later("That was fun anyway."),
            later("Will you teach me?"),
        ),
    },
    "medium": {
        "six": (
            later("Six, by my claws!"),
            later("Now that's a roll."),
            later("The tide is rising."),
        ),
        "caught": (
            later("Barnacles!"),
            later("Hmph. Sand in my eyes."),
            later("Pinched!"),
        ),
        "cleared": (
            later("I am an honest crab!"),
            later("Mine. Claws off!"),
            later("The cheek of it!"),
        ),
        "catches": (
            later("Snip! Got you."),
            later("Not on my beach."),
            later("Put that back, sailor."),
        ),
        "accuses": (
            later("Hmph. Just checking."),
            later("Back under my rock."),
            later("I saw it sideways."),
        ),
        "home": (
            later("Safely moored."),
            later("Sideways, but surely."),
            later("Neat and tidy."),
        ),
        "gift": (
            later("Much obliged."),
            later("That spares my legs."),
            later("Look what the tide brought!"),
        ),
        "blunder": (
            later("Who muddled my discs?"),
            later("All that way for nothing!"),
            later("Don't get used to it."),
        ),
        "wins": (
            later("The old crab still has it!"),
            later("Order always pays."),
            later("My moustache is proud."),
        ),
        "loses": (
            later("Hmph. Well played."),
            later("I'll pinch you next time."),
            later("I blame the tide."),
        ),
    },
    "hard": {
        "six": (
            later("Wind in my wings!"),
            later("Six. Full sail!"),
            later("Time for a bird's-eye view."),
        ),
        "caught": (
            later("Worth a try!"),
            later("Who, me?"),
            later("I was only borrowing it."),
        ),
        "cleared": (
            later("Ha! Honest, for once."),
            later("Would I ever bluff?"),
            later("Thanks for the extra turn!"),
        ),
        "catches": (
            later("I see it all from up here."),
            later("You can't fool a gull."),
            later("Nice try, matey."),
        ),
        "accuses": (
            later("The sun was in my eyes."),
            later("Blame the fog."),
            later("That ruffled my feathers."),
        ),
        "home": (
            later("A perfect landing."),
            later("Land ho!"),
            later("Straight to the nest."),
        ),
        "gift": (
            later("Better than stolen chips!"),
            later("Ha! Free delivery."),
            later("Keep them coming!"),
        ),
        "blunder": (
            later("Wrong nest!"),
            later("You saw nothing."),
            later("Blown off course!"),
        ),
        "wins": (
            later("Captain of the harbour!"),
            later("With flying colours!"),
            later("Catch me if you can!"),
        ),
        "loses": (
            later("Caps off to you."),
            later("The wind will turn."),
            later("Well flown, matey."),
        ),
    },
    "expert": {
        "six": (
            later("One chance in six. Lovely."),
            later("Six. I prefer eight."),
            later("How convenient."),
        ),
        "caught": (
            later("Well spotted, my dear."),
            later("A little experiment."),
            later("So you were watching."),
        ),
        "cleared": (
            later("Mine, naturally."),
            later("I never lose track."),
            later("Shall I lend you my glasses?"),
        ),
        "catches": (
            later("I think not, my dear."),
            later("I had it down in ink."),
            later("A small correction."),
        ),
        "accuses": (
            later("How very curious."),
            later("Pardon my ink."),
            later("I must clean my glasses."),
        ),
        "home": (
            later("Just as calculated."),
            later("All in good time."),
            later("Gently into port."),
        ),
        "gift": (
            later("A ninth arm! How kind."),
            later("I didn't like to say."),
            later("Most thoughtful."),
        ),
        "blunder": (
            later("Too many arms."),
            later("Call it a gift."),
            later("That was not in my notes."),
        ),
        "wins": (
            later("A delightful game. Tea?"),
            later("Eight arms, one plan."),
            later("Do come and try again."),
        ),
        "loses": (
            later("I applaud with all eight arms."),
            later("I shall remember this."),
            later("Splendid. Truly."),
        ),
    },
    "trickster": {
        "six": (
            later("A six! Let's have a peep."),
            later("Six, and no trick!"),
            later("Whee! Down the slide!"),
        ),
        "caught": (
            later("Hee hee! You saw me."),
            later("My paw slipped!"),
            later("Good eyes! Watch again."),
        ),
        "cleared": (
            later("Fooled you: it's mine!"),
            later("Innocent, this time."),
            later("It's the mask, isn't it?"),
        ),
        "catches": (
            later("Hey, that's my trick!"),
            later("I know that one!"),
            later("My whiskers twitched."),
        ),
        "accuses": (
            later("Only teasing!"),
            later("Ooh, you're good."),
            later("Back in the seaweed."),
        ),
        "home": (
            later("Into my pocket!"),
            later("My favourite pebble."),
            later("Slippery, aren't I?"),
        ),
        "gift": (
            later("And I didn't even ask!"),
            later("Finders keepers!"),
            later("I'll just float, then."),
        ),
        "blunder": (
            later("Too clever by half."),
            later("That trick needs work."),
            later("All part of the plan!"),
        ),
        "wins": (
            later("Guess how many I moved!"),
            later("Ta-da! No magic at all."),
            later("Oysters for everyone!"),
        ),
        "loses": (
            later("You saw through me!"),
            later("I have more tricks yet."),
            later("Paws up. You win!"),
        ),
    },
}
