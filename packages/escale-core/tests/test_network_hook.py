"""The hook by which a plugin offers a network."""

import escale_core as core


class Nowhere(core.Network):
    look = join = invite = None


class Offering:
    def __init__(self, offer):
        self.offer, self.calls = offer, 0

    @core.hookimpl
    def escale_network(self):
        self.calls += 1
        return self.offer()


def test_there_is_none_without_a_plugin():
    assert core.Host(installed=False).network is None


def test_it_is_asked_for_once_and_only_when_needed():
    host = core.Host({"mine": (plugin := Offering(Nowhere))})
    assert plugin.calls == 0
    assert isinstance(host.network, Nowhere)
    assert host.network is host.network
    assert plugin.calls == 1


def test_a_faulty_offer_is_reported_and_passed_over():
    plugins = {"a": Offering(lambda: 1 / 0), "b": Offering(str), "c": Offering(Nowhere)}
    host = core.Host(plugins, installed=False)
    problems = {plugin.name: " ".join(plugin.problems) for plugin in host.plugins}
    assert "ZeroDivisionError" in problems["a"]
    assert "must return a Network" in problems["b"]
    assert isinstance(host.network, Nowhere)
